package dev.verbscope.backends.sim.transport;

import dev.verbscope.model.verbs.Access;
import dev.verbscope.model.verbs.Sge;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request's local buffers, and how far through them a transfer has got. */
public class Buffers {
    private static final byte[] NOT_INLINE = {};

    public List<Sge> sges = List.of();
    /** The payload of an inline request, which then does not use its buffers. */
    public byte[] inline = NOT_INLINE;

    public int length;
    public int left;
    public int sge;
    public int sgeOffset;

    public final void start(List<Sge> buffers) {
        sges = buffers;
        inline = NOT_INLINE;
        length = (int) Sge.total(buffers);
        rewind();
    }

    public final void rewind() {
        left = length;
        sge = 0;
        sgeOffset = 0;
    }

    final void copyFrom(Buffers other) {
        sges = other.sges;
        inline = other.inline;
        length = other.length;
        left = other.left;
        sge = other.sge;
        sgeOffset = other.sgeOffset;
    }

    /** Moves on by bytes that there must be. */
    public final void skip(int count) {
        left -= count;
        sgeOffset += count;
        while (inline.length == 0 && count > 0 && sgeOffset > sges.get(sge).length()) {
            sgeOffset -= sges.get(sge++).length();
        }
    }

    /** Takes the next bytes, which there must be; returns what was wrong with a buffer, or null. */
    public final @Nullable String gather(Qp qp, byte[] into, int count) {
        if (inline.length == 0) {
            return transfer(qp, into, count, false);
        }
        System.arraycopy(inline, sgeOffset, into, 0, count);
        skip(count);
        return null;
    }

    /** Stores the next bytes, for which there must be room; returns what was wrong with a buffer, or null. */
    public final @Nullable String scatter(Qp qp, byte[] from, int count) {
        return inline.length > 0 && count > 0
                ? "an inline request has no buffers to fill"
                : transfer(qp, from, count, true);
    }

    private @Nullable String transfer(Qp qp, byte[] data, int count, boolean store) {
        for (int done = 0; done < count; ) {
            Sge buffer = sges.get(sge);
            int chunk = Math.min(count - done, buffer.length() - sgeOffset);
            if (chunk == 0) {
                sge++;
                sgeOffset = 0;
                continue;
            }
            int rights = store ? Access.LOCAL_WRITE.bit() : 0;
            Region region = qp.region(buffer.key(), rights);
            long address = buffer.address() + sgeOffset;
            if (region == null) {
                return Region.refusal(qp.device().region(qp.world, buffer.key()), buffer.key(), qp, rights);
            } else if (!region.holds(address, chunk)) {
                return region.outside(qp, address, chunk);
            }
            sgeOffset += chunk;
            left -= chunk;
            if (store) {
                region.write(qp.world, address, data, done, chunk);
            } else {
                region.read(qp.world, address, data, done, chunk);
            }
            done += chunk;
        }
        return null;
    }
}
