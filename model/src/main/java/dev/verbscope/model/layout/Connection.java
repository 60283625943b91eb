package dev.verbscope.model.layout;

import static dev.verbscope.model.layout.Concern.Level.NOTE;
import static dev.verbscope.model.layout.Concern.Level.WARNING;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiConsumer;

/** Compares the two ends of a connection by {@link Role}, so they may be of different drivers. */
public final class Connection {
    private static final long PSN_MASK = 0xff_ffff;
    /** A sender this little ahead may only have packets in flight, or have been dumped a moment later. */
    private static final long IN_FLIGHT = 4096;

    private static final Set<String> NOT_YET_SENDING = Set.of("RST", "RESET", "INIT", "RTR");
    private static final Set<String> NOT_YET_CONNECTED = Set.of("RST", "RESET", "INIT");

    /**
     * One end.
     *
     * @param known what is known of it from elsewhere; few contexts hold their own {@link Role#QPN}
     */
    public record End(String name, Decoded context, Map<Role, Long> known) {
        private String state() {
            return context.find(Role.STATE).map(FieldValue::text).orElse("");
        }

        private OptionalLong qpn() {
            Long given = known.get(Role.QPN);
            return given != null
                    ? OptionalLong.of(given)
                    : context.find(Role.QPN).map(FieldValue::quantity).orElse(OptionalLong.empty());
        }
    }

    private final End from;
    private final End to;
    private final List<Concern> concerns;

    private Connection(End from, End to, List<Concern> concerns) {
        this.from = from;
        this.to = to;
        this.concerns = concerns;
    }

    public static List<Concern> check(End a, End b) {
        var concerns = new ArrayList<Concern>();
        for (End end : List.of(a, b)) {
            if (NOT_YET_CONNECTED.contains(end.state())) {
                String message =
                        end.name() + " is in " + end.state() + ", so it is not connected yet and drops every packet.";
                return List.of(Concern.of(
                        WARNING, message, end.context().find(Role.STATE).orElseThrow()));
            }
        }
        new Connection(a, b, concerns).shared();
        new Connection(a, b, concerns).oneWay();
        new Connection(b, a, concerns).oneWay();
        return concerns;
    }

    private void shared() {
        both(Role.QP_TYPE, Role.QP_TYPE, (mine, theirs) -> {
            if (!mine.text().equals(theirs.text())) {
                warn(
                        "%s is %s, but %s is %s.".formatted(from.name(), mine.text(), to.name(), theirs.text()),
                        mine,
                        theirs);
            }
        });
        both(Role.PATH_MTU, Role.PATH_MTU, (mine, theirs) -> {
            if (count(mine) != count(theirs)) {
                warn(
                        "%s's path MTU is %d, but %s's is %d. Messages longer than the smaller will fail."
                                .formatted(from.name(), count(mine), to.name(), count(theirs)),
                        mine,
                        theirs);
            }
        });
        both(Role.PKEY, Role.PKEY, (mine, theirs) -> {
            if (((count(mine) ^ count(theirs)) & 0x7fff) != 0) {
                warn(
                        "%s is in partition %s, but %s is in %s."
                                .formatted(from.name(), mine.rawText(), to.name(), theirs.rawText()),
                        mine,
                        theirs);
            }
        });
    }

    private void oneWay() {
        destination();
        both(Role.DEST_IP, Role.LOCAL_IP, (dest, local) -> {
            if (!Arrays.equals(gid(dest), gid(local))) {
                warn(
                        "%s sends to %s, but %s's address is %s."
                                .formatted(from.name(), dest.text(), to.name(), local.text()),
                        dest,
                        local);
            }
        });
        if (NOT_YET_SENDING.contains(from.state())) {
            return;
        }
        both(Role.SQ_PSN, Role.RQ_PSN, this::sequence);
        both(Role.MAX_RD_ATOMIC, Role.MAX_DEST_RD_ATOMIC, (asks, serves) -> {
            if (count(asks) > count(serves)) {
                warn(
                        "%s may have %d reads and atomics outstanding, but %s has room for %d."
                                .formatted(from.name(), count(asks), to.name(), count(serves)),
                        asks,
                        serves);
            }
        });
    }

    private void destination() {
        FieldValue dest = from.context().find(Role.DEST_QPN).orElse(null);
        OptionalLong qpn = to.qpn();
        if (dest == null) {
            return;
        }
        if (qpn.isEmpty()) {
            concerns.add(Concern.of(
                    NOTE,
                    "%s sends to QP %d. %s's context does not hold its own number, so that is not checked."
                            .formatted(from.name(), count(dest), to.name()),
                    dest));
        } else if (count(dest) != qpn.getAsLong()) {
            warn(
                    "%s sends to QP %d, but %s is QP %d."
                            .formatted(from.name(), count(dest), to.name(), qpn.getAsLong()),
                    dest);
        }
    }

    private void sequence(FieldValue next, FieldValue expected) {
        long ahead = (count(next) - count(expected)) & PSN_MASK;
        if (ahead == 0) {
            return;
        }
        String facts = "%s will send PSN %d next, but %s expects %d. "
                .formatted(from.name(), count(next), to.name(), count(expected));
        // A context that the driver built holds the starting PSNs, which traffic cannot explain.
        boolean moving = from.context().layout().writtenByDevice()
                || to.context().layout().writtenByDevice();
        if (moving && Math.min(ahead, PSN_MASK + 1 - ahead) <= IN_FLIGHT) {
            concerns.add(Concern.of(
                    NOTE, facts + "Traffic during or between the two dumps would explain that.", next, expected));
        } else {
            warn(facts + "One end's sq_psn must be the other's rq_psn.", next, expected);
        }
    }

    private void both(Role mine, Role theirs, BiConsumer<FieldValue, FieldValue> check) {
        from.context()
                .find(mine)
                .ifPresent(first -> to.context().find(theirs).ifPresent(second -> {
                    if (!first.unnamed() && !second.unnamed()) {
                        check.accept(first, second);
                    }
                }));
    }

    private void warn(String message, FieldValue... fields) {
        concerns.add(Concern.of(WARNING, message, fields));
    }

    private static long count(FieldValue value) {
        return value.quantity().orElse(0);
    }

    private static byte[] gid(FieldValue address) {
        return address.field().interpretation().notation() == Notation.IP
                ? Literals.mapped(Literals.ip(address.text()))
                : new byte[0];
    }
}
