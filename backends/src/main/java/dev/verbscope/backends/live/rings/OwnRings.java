package dev.verbscope.backends.live.rings;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.verbscope.backends.live.libc.Native;
import dev.verbscope.model.timeline.Ring;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rxe rings of this very process, whose structs need no searching for.  */
public final class OwnRings {
    public enum Role {
        SEND,
        RECEIVE,
        SHARED,
        SEND_CQ,
        RECEIVE_CQ
    }

    private static final Path SELF = Path.of("/proc/self");

    private final Map<Long, RingOwners.QpRings> qps;
    private final Map<Mapping, Ring> lastRead = new HashMap<>();

    /** {@code structs} are the addresses of one device's QPs, CQs and SRQs; they must all outlive the last read. */
    public OwnRings(List<Long> structs) {
        qps = find(structs);
    }

    private static Map<Long, RingOwners.QpRings> find(List<Long> structs) {
        try (var memory = new ProcessMemory(SELF)) {
            List<Mapping> rings = Mapping.parse(Files.readString(SELF.resolve("maps"), ISO_8859_1)
                    .lines()
                    .filter(line -> line.contains("/infiniband/uverbs"))
                    .collect(Collectors.joining("\n")));
            return RingOwners.findIn(memory, structs, rings);
        } catch (IOException noProc) {
            return Map.of();
        }
    }

    /** Shows the reader each ring that a QP uses. */
    public void read(long qpn, boolean datagram, BiConsumer<Role, Ring> reader) {
        RingOwners.QpRings own = qps.get(qpn);
        if (own != null) {
            read(
                    own.send(),
                    "SQ",
                    datagram ? SlotKind.DATAGRAM : SlotKind.SEND,
                    ring -> reader.accept(Role.SEND, ring));
            read(own.receive(), "RQ", SlotKind.RECEIVE, ring -> reader.accept(Role.RECEIVE, ring));
            read(own.shared(), "SRQ", SlotKind.RECEIVE, ring -> reader.accept(Role.SHARED, ring));
            read(own.sendCq(), "CQ", SlotKind.COMPLETION, ring -> reader.accept(Role.SEND_CQ, ring));
            read(own.receiveCq(), "CQ", SlotKind.COMPLETION, ring -> reader.accept(Role.RECEIVE_CQ, ring));
        }
    }

    private void read(@Nullable Mapping mapping, String name, SlotKind kind, Consumer<Ring> reader) {
        if (mapping == null || mapping.size() > RxeRing.LARGEST) {
            return;
        }
        Ring ring = RxeRing.read(
                () -> ByteBuffer.wrap(
                                Native.memory(mapping.start(), mapping.size()).toArray(JAVA_BYTE))
                        .order(ByteOrder.LITTLE_ENDIAN),
                name,
                kind,
                true,
                lastRead.get(mapping));
        if (ring != null) {
            lastRead.put(mapping, ring);
            reader.accept(ring);
        }
    }
}
