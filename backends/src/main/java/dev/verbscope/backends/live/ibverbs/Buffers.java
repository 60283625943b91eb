package dev.verbscope.backends.live.ibverbs;

import dev.verbscope.model.verbs.Errno;
import dev.verbscope.model.verbs.VerbsException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The memory that a run registers. Nothing outside it can be read or written through here. */
final class Buffers implements AutoCloseable {
    private static final int PAGE = 4096;

    private final Arena arena = Arena.ofConfined();
    private final NavigableMap<Long, MemorySegment> pieces = new TreeMap<>();

    /** Zeroed, and at the wanted address's offset within a page. */
    long allocate(long wantedAddress, int length) {
        long offset = wantedAddress & (PAGE - 1);
        MemorySegment piece = arena.allocate(offset + length, PAGE).asSlice(offset);
        pieces.put(piece.address(), piece);
        return piece.address();
    }

    boolean holds(long address, long length) {
        Map.Entry<Long, MemorySegment> piece = pieces.floorEntry(address);
        return piece != null
                && length >= 0
                && address - piece.getKey() <= piece.getValue().byteSize() - length;
    }

    MemorySegment range(long address, long length) {
        if (!holds(address, length)) {
            throw new VerbsException(Errno.EFAULT, "the range lies outside the scenario's memory");
        }
        Map.Entry<Long, MemorySegment> piece = pieces.floorEntry(address);
        return piece.getValue().asSlice(address - piece.getKey(), length);
    }

    @Override
    public void close() {
        arena.close();
    }
}
