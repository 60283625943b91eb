package dev.verbscope.backends.capture.inventory;

import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs connected QPs with their far ends. The kernel gives only the far QP's number, and small numbers recur on every
 * device, so two QPs are paired only if each names the other and nothing else could be meant.
 */
final class Peers {
    /** How far two ends' PSNs may drift between the moments at which they were read. */
    private static final long PSN_DRIFT = 1 << 16;

    private static final long PSN_MASK = 0xff_ffff;

    private record End(ObjectId id, Values qp, List<String> addresses, String destination) {}

    /** The numbers of a connection's two ends. They are nearly always close, and so are the hashes of neighbours. */
    private record Numbers(long low, long high) {
        @Override
        public int hashCode() {
            return (int) (low + 1_000_003 * (high - low));
        }

        @Override
        public boolean equals(@Nullable Object object) {
            return object instanceof Numbers other && low == other.low && high == other.high;
        }
    }

    /** The QPs that have the lower of two numbers and name the higher, and their opposites: one list if they are equal. */
    private record Group(List<End> low, List<End> high) {
        static Group of(Numbers numbers) {
            var low = new ArrayList<End>(1);
            return new Group(low, numbers.low() == numbers.high() ? low : new ArrayList<>(1));
        }
    }

    /**
     * @param links each paired QP's peer, as the value that every version of the QP then shares
     * @param undecided whether some QPs have several candidates, which later PSNs may tell apart
     */
    record Pairing(Map<ObjectId, Value> links, boolean undecided) {}

    private Peers() {}

    /** A pair that was made earlier stays for as long as its ends name each other, however their PSNs drift. */
    @SuppressWarnings("ReferenceEquality") // there is one instance of each end and each list
    static Pairing find(Collection<Inventory> hosts, Map<ObjectId, Value> earlier) {
        int qps = hosts.stream().mapToInt(host -> host.size(ObjectKind.QP)).sum();
        var groups = LinkedHashMap.<Numbers, Group>newLinkedHashMap(qps);
        hosts.forEach(host -> collect(host, groups));
        var links = HashMap.<ObjectId, Value>newHashMap(qps);
        boolean undecided = false;
        for (Group group : groups.values()) {
            var choices = new IdentityHashMap<End, End>(
                    group.low().size() + group.high().size());
            undecided |= choose(group.low(), group.high(), earlier, choices);
            if (group.low() != group.high()) {
                undecided |= choose(group.high(), group.low(), earlier, choices);
            }
            choices.forEach((end, chosen) -> {
                if (choices.get(chosen) == end) {
                    links.put(end.id(), new Value.Link(chosen.id()).inferred());
                }
            });
        }
        return new Pairing(links, undecided);
    }

    /** Notes the one far end that each of some ends can mean, and tells whether any is left with several. */
    private static boolean choose(List<End> ends, List<End> far, Map<ObjectId, Value> earlier, Map<End, End> choices) {
        var mirrored = new Mirrored(far);
        boolean undecided = false;
        for (End end : ends) {
            List<End> candidates = mirrored.reachable(end);
            if (candidates.size() > 1) {
                List<End> inStep = mirrored.inStep(end);
                candidates = inStep.size() == 1 ? inStep : mirrored.named(earlier.get(end.id()), end);
                undecided |= candidates.isEmpty();
            }
            if (candidates.size() == 1 && !candidates.getFirst().id().equals(end.id())) {
                choices.put(end, candidates.getFirst());
            }
        }
        return undecided;
    }

    /**
     * The QPs whose numbers mirror an end's. A cluster has the same numbers on every host, so where there are many they
     * are filed under what tells them apart. Each search stops at two, which is already one too many.
     */
    private static final class Mirrored {
        private static final int FEW = 8;
        private static final String NO_ADDRESS = "";

        private final List<End> all;
        private final Map<Object, List<End>> filed;

        Mirrored(List<End> all) {
            this.all = all;
            filed = all.size() <= FEW ? Map.of() : new HashMap<>();
            for (End end : all.size() <= FEW ? List.<End>of() : all) {
                var keys = new HashSet<Object>(end.addresses().isEmpty() ? List.of(NO_ADDRESS) : end.addresses());
                keys.addAll(List.of(end.id(), end.id().root(), band(end, Keys.RQ_PSN, 0)));
                keys.forEach(key ->
                        filed.computeIfAbsent(key, _ -> new ArrayList<>(1)).add(end));
            }
        }

        List<End> reachable(End end) {
            return two(
                    end.destination().isEmpty() ? all.stream() : under(end.destination(), NO_ADDRESS), end, _ -> true);
        }

        List<End> inStep(End end) {
            Stream<End> near = under(band(end, Keys.SQ_PSN, -1), band(end, Keys.SQ_PSN, 0), band(end, Keys.SQ_PSN, 1));
            return two(near, end, other -> Peers.inStep(end.qp(), other.qp()));
        }

        List<End> named(@Nullable Value link, End end) {
            return link != null && link.plain() instanceof Value.Link(ObjectId id)
                    ? two(under(id), end, other -> other.id().equals(id))
                    : List.of();
        }

        /** Which stretch of PSNs, as long as the drift, holds one of an end's, or which lies beside that. */
        private static Long band(End end, String psn, int beside) {
            return ((end.qp().number(psn).orElse(0) + beside * PSN_DRIFT) & PSN_MASK) / PSN_DRIFT;
        }

        /** At least those that are filed under some keys. */
        private Stream<End> under(Object... keys) {
            return filed.isEmpty()
                    ? all.stream()
                    : Stream.of(keys).flatMap(key -> filed.getOrDefault(key, List.of()).stream());
        }

        private List<End> two(Stream<End> among, End end, Predicate<End> wanted) {
            return among.filter(other -> wanted.test(other)
                            && mayPair(end, other)
                            && (!other.id().equals(end.id()) || hasRivalAtHome(end)))
                    .limit(2)
                    .toList();
        }

        /**
         * A QP that names its own number is its own candidate only if a rival is on the same host, since the rails of
         * one host commonly all have the same numbers and all lead elsewhere.
         */
        private boolean hasRivalAtHome(End end) {
            ObjectId home = end.id().root();
            return !two(
                            under(home),
                            end,
                            other -> !other.id().equals(end.id())
                                    && other.id().root().equals(home))
                    .isEmpty();
        }
    }

    private static boolean mayPair(End one, End other) {
        return mayReach(one, other) && mayReach(other, one);
    }

    private static boolean mayReach(End from, End to) {
        return from.destination().isEmpty()
                || to.addresses().isEmpty()
                || to.addresses().contains(from.destination());
    }

    private static boolean inStep(Values a, Values b) {
        return near(a.number(Keys.SQ_PSN), b.number(Keys.RQ_PSN)) && near(b.number(Keys.SQ_PSN), a.number(Keys.RQ_PSN));
    }

    private static boolean near(OptionalLong a, OptionalLong b) {
        return a.isPresent()
                && b.isPresent()
                && ((a.getAsLong() - b.getAsLong() + PSN_DRIFT) & PSN_MASK) <= 2 * PSN_DRIFT;
    }

    private static void collect(Inventory host, Map<Numbers, Group> groups) {
        var addresses = new HashMap<ObjectId, List<String>>();
        for (ObjectState port : host.all(ObjectKind.PORT)) {
            // On InfiniBand, a connection's IP addresses are not in the GID table.
            if (port.attributes().text("link_layer").orElse("").equals("Ethernet")) {
                port.attributes().forEach((name, value) -> {
                    if (name.startsWith("gid[")) {
                        addresses
                                .computeIfAbsent(port.id().parent(), _ -> new ArrayList<>())
                                .add(value.display().split(",", 2)[0]);
                    }
                });
            }
        }
        var destinations = new HashMap<ObjectId, String>();
        for (ObjectState connection : host.all(ObjectKind.CM_ID)) {
            ObjectId qp = Resource.QP.id(Objects.requireNonNull(connection.id().parent()), connection.attributes());
            String address = connection.attributes().text("dst_addr").orElse("");
            if (qp != null && address.matches("[\\d.]+:\\d+")) {
                destinations.put(qp, "::ffff:" + address.substring(0, address.indexOf(':')));
            }
        }
        for (ObjectState qp : host.objects()) {
            long far = qp.id().kind() == ObjectKind.QP ? farNumber(qp.attributes()) : 0;
            if (far != 0) {
                String destination =
                        qp.attributes().text(Facts.DEST_GID).orElse(destinations.getOrDefault(qp.id(), ""));
                List<String> own = addresses.getOrDefault(qp.id().parent(), List.of());
                long number = qp.attributes().number(Keys.QPN).orElse(0);
                Group group =
                        groups.computeIfAbsent(new Numbers(Math.min(number, far), Math.max(number, far)), Group::of);
                (number < far ? group.low() : group.high())
                        .add(new End(qp.id(), qp.attributes(), routable(own), destination));
            }
        }
    }

    /** An iWARP device's one GID is made of its MAC address, and says nothing of where it can be reached. */
    private static List<String> routable(List<String> gids) {
        return gids.size() < 2 ? List.of() : gids;
    }

    /** The number of the far QP, or 0 for a QP that is not connected. */
    static long farNumber(Values qp) {
        long far = qp.number(Keys.DEST_QPN).orElse(0);
        return far != 0 && qp.number(Keys.STATE).orElse(0) >= 2 ? far : 0;
    }
}
