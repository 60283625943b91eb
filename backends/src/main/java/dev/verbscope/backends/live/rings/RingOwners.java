package dev.verbscope.backends.live.rings;

import dev.verbscope.model.verbs.QpType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out which of a process's rings are whose, which the kernel does not tell.
 *
 * <p>The rxe provider keeps an anchor for each ring, {@code {offset, size, pad, pointer}}, inside the struct that
 * starts with the {@code ibv_qp}, {@code ibv_cq} or {@code ibv_srq}. How far inside differs between releases, so only
 * the public heads of those structs are relied on. Whatever does not fit exactly is left without an owner.
 */
final class RingOwners {
    /** Any but the send queue may be null. */
    record QpRings(
            Mapping send,
            @Nullable Mapping receive,
            @Nullable Mapping shared,
            @Nullable Mapping sendCq,
            @Nullable Mapping receiveCq) {
        Stream<Mapping> all() {
            return Stream.of(send, receive, shared, sendCq, receiveCq).filter(Objects::nonNull);
        }
    }

    // Offsets in struct ibv_qp. The context comes first, as it does in a PD, a CQ and an SRQ.
    static final int PD = 16;
    static final int SEND_CQ = 24;
    static final int RECV_CQ = 32;
    static final int SRQ = 40;
    static final int QP_NUM = 52;
    static final int QP_TYPE = 60;

    private static final int HEAD = 64;
    private static final int ANCHOR_POINTER = 16;
    /** From the receive queue's anchor to the send queue's. */
    private static final int NEXT_ANCHOR = 40;
    // How far into its struct an anchor may lie: more than in any release, and too little to reach a neighbour's.
    private static final int QP_REACH = 640;
    private static final int CQ_REACH = 384;
    private static final int SRQ_REACH = 256;
    private static final long MOST_SCANNED = 1L << 30;
    private static final long ARENA_ALIGNMENT = 64L << 20;
    private static final int CHUNK = 1 << 20;

    private final ProcessMemory memory;
    private final Map<Long, Mapping> rings = new HashMap<>();
    private final NavigableMap<Long, Mapping> anchors = new TreeMap<>();

    private RingOwners(ProcessMemory memory, List<Mapping> rings) {
        this.memory = memory;
        rings.forEach(ring -> this.rings.put(ring.start(), ring));
    }

    /** The rings of each QP number, given all of the process's mappings and those that are one device's rings. */
    static Map<Long, QpRings> find(ProcessMemory memory, List<Mapping> all, List<Mapping> rings) {
        var owners = new RingOwners(memory, rings);
        owners.findAnchors(all);
        return owners.findQps(_ -> true);
    }

    /** As {@link #find}, where the addresses of the structs are known. */
    static Map<Long, QpRings> findIn(ProcessMemory memory, List<Long> structs, List<Mapping> rings) {
        var owners = new RingOwners(memory, rings);
        structs.forEach(struct -> owners.scan(struct, QP_REACH));
        return owners.findQps(structs::contains);
    }

    /** The main heap comes first, then what looks like another thread's, then the rest from small to large. */
    private void findAnchors(List<Mapping> all) {
        List<Mapping> heaps = all.stream()
                .filter(Mapping::mayHoldHeap)
                .sorted(Comparator.comparing((Mapping heap) -> !heap.file().equals("[heap]"))
                        .thenComparing(heap -> heap.start() % ARENA_ALIGNMENT != 0)
                        .thenComparingLong(Mapping::size))
                .toList();
        long scanned = 0;
        for (Mapping heap : heaps) {
            if (anchors.size() >= rings.size()) {
                break;
            }
            for (long at = heap.start(); at < heap.end() && scanned < MOST_SCANNED; at += CHUNK) {
                int length = (int) Math.min(CHUNK, heap.end() - at);
                scan(at, length);
                scanned += length;
            }
        }
        var once = new HashSet<Mapping>();
        Set<Mapping> twice =
                anchors.values().stream().filter(ring -> !once.add(ring)).collect(Collectors.toSet());
        anchors.values().removeIf(twice::contains);
    }

    private void scan(long from, int length) {
        ByteBuffer chunk = memory.read(from, length);
        var words = new long[chunk == null ? 0 : length / Long.BYTES];
        if (chunk != null) {
            chunk.asLongBuffer().get(words);
        }
        for (int i = 0; i < words.length; i++) {
            Mapping ring = words[i] != 0 && (words[i] & 0xfff) == 0 ? rings.get(words[i]) : null;
            if (ring != null) {
                long anchor = from + (long) i * Long.BYTES - ANCHOR_POINTER;
                ByteBuffer info = memory.read(anchor, ANCHOR_POINTER);
                if (info != null
                        && info.getLong(0) == ring.offset()
                        && Integer.toUnsignedLong(info.getInt(8)) == ring.size()) {
                    anchors.put(anchor, ring);
                }
            }
        }
    }

    private Map<Long, QpRings> findQps(LongPredicate mayBeQp) {
        var found = new HashMap<Long, QpRings>();
        var doubtful = new HashSet<Long>();
        for (var anchor : anchors.entrySet()) {
            ByteBuffer head =
                    anchors.containsKey(anchor.getKey() - NEXT_ANCHOR) ? null : headBefore(anchor.getKey(), mayBeQp);
            if (head == null) {
                continue;
            }
            Mapping next = anchors.get(anchor.getKey() + NEXT_ANCHOR);
            boolean shares = head.getLong(SRQ) != 0;
            long number = Integer.toUnsignedLong(head.getInt(QP_NUM));
            if (shares == (next == null)) {
                var own = new QpRings(
                        next == null ? anchor.getValue() : next,
                        shares ? null : anchor.getValue(),
                        ringOf(head.getLong(SRQ), SRQ_REACH),
                        ringOf(head.getLong(SEND_CQ), CQ_REACH),
                        ringOf(head.getLong(RECV_CQ), CQ_REACH));
                if (found.put(number, own) != null) {
                    doubtful.add(number);
                }
            }
        }
        // The head of a freed QP may linger just before another struct, whose ring it would then claim.
        var others = new HashSet<@Nullable Mapping>();
        found.values().forEach(qp -> others.addAll(Arrays.asList(qp.shared(), qp.sendCq(), qp.receiveCq())));
        found.entrySet()
                .removeIf(qp -> doubtful.contains(qp.getKey())
                        || others.contains(qp.getValue().send()));
        return found;
    }

    /** The nearest {@code ibv_qp} before an anchor, with no other anchor between. */
    private @Nullable ByteBuffer headBefore(long anchor, LongPredicate mayBeQp) {
        Long previous = anchors.lowerKey(anchor);
        int reach = (int) Math.min(QP_REACH, previous == null ? QP_REACH : anchor - previous);
        ByteBuffer before = memory.read(anchor - reach, reach);
        if (before == null) {
            reach = (int) Math.min(reach, anchor & 0xfff);
            before = memory.read(anchor - reach, reach);
        }
        for (int at = reach - HEAD; before != null && at >= 0; at -= Long.BYTES) {
            long context = before.getLong(at);
            int type = before.getInt(at + QP_TYPE);
            if (context != 0
                    && type >= QpType.RC.code()
                    && type <= QpType.UD.code()
                    && mayBeQp.test(anchor - reach + at)
                    && memory.pointer(before.getLong(at + PD)) == context
                    && memory.pointer(before.getLong(at + SEND_CQ)) == context
                    && memory.pointer(before.getLong(at + RECV_CQ)) == context) {
                return before.slice(at, HEAD).order(ByteOrder.LITTLE_ENDIAN);
            }
        }
        return null;
    }

    private @Nullable Mapping ringOf(long struct, int reach) {
        Map.Entry<Long, Mapping> first = struct == 0 ? null : anchors.higherEntry(struct);
        return first != null && first.getKey() - struct <= reach ? first.getValue() : null;
    }
}
