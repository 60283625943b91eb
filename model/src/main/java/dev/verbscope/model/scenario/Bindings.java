package dev.verbscope.model.scenario;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.scenario.Side.QpName;
import dev.verbscope.model.scenario.Side.Region;
import dev.verbscope.model.verbs.Errno;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpCapacity;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.Transition;
import dev.verbscope.model.verbs.Transitions;
import dev.verbscope.model.verbs.Verbs;
import dev.verbscope.model.verbs.VerbsException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The handles, numbers and keys that devices gave a scenario's objects. They are written during setup only, and every
 * fork of a player shares them: one that replays the setup writes the same values again.
 */
final class Bindings {
    /** One side's objects. */
    static final class OfSide {
        final int[] qps;
        final int[] qpns;
        /** Address handles, by the side that they lead to. */
        final int[] addresses;

        int pd;
        Verbs.Queue sendCq = NO_QUEUE;
        Verbs.Queue receiveCq = NO_QUEUE;
        Verbs.Queue srq = NO_QUEUE;
        QpCapacity capacity = new QpCapacity(0, 0, 0, 0, 0);

        OfSide(int qpCount, int addressCount) {
            qps = new int[qpCount];
            qpns = new int[qpCount];
            addresses = new int[addressCount];
        }
    }

    private static final Verbs.Queue NO_QUEUE = new Verbs.Queue(Verbs.NONE, 0, 0);

    final Scenario scenario;
    final OfSide[] sides;
    /** By the index of a region or window. */
    final Verbs.Keyed[] keyed;

    final long[] addresses;
    private final List<QpName> qps = new ArrayList<>();

    Bindings(Scenario scenario) {
        this.scenario = scenario;
        sides = new OfSide[scenario.sides().size()];
        int count = 0;
        for (Side side : scenario.sides()) {
            sides[side.index()] =
                    new OfSide(side.peers().size(), scenario.qpType().datagram() ? sides.length : 0);
            count += side.regions().size() + side.windows().size();
            for (int qp = 0; qp < side.peers().size(); qp++) {
                qps.add(new QpName(side.index(), qp));
            }
        }
        keyed = new Verbs.Keyed[count];
        addresses = new long[count];
    }

    int setupSteps() {
        return sides.length + 2 * qps.size();
    }

    /** Setup comes in small steps, so that a simulation can keep checkpoints within it. */
    void setUp(Rig rig, int step) {
        int position = step - sides.length;
        QpName qp = position < 0 ? new QpName(step, 0) : qps.get(position % qps.size());
        Side side = scenario.sides().get(qp.side());
        rig.settingUp(side.node().line());
        try {
            if (position < 0) {
                createSide(rig, side);
            } else if (position < qps.size()) {
                createQp(rig.device(qp.side()), side, qp.qp());
            } else {
                walk(rig, side, qp);
            }
        } catch (VerbsException e) {
            throw refusal(side.node().line(), "side " + side.name(), e);
        }
    }

    int handle(QpName qp) {
        return sides[qp.side()].qps[qp.qp()];
    }

    int number(QpName qp) {
        return qp.side() == QpName.NO_SIDE ? qp.qp() : sides[qp.side()].qpns[qp.qp()];
    }

    QpName peer(QpName qp) {
        return scenario.sides().get(qp.side()).peers().get(qp.qp());
    }

    /** The side that packets go to. A bare number, or a QP of the sender's own, is looked for at the peer. */
    int towards(QpName from, QpName named) {
        return named.side() == QpName.NO_SIDE || named.side() == from.side()
                ? peer(from).side()
                : named.side();
    }

    /** A QP's attributes from the setup, leading to the named QP or else to where the setup says. */
    QpAttributes attributes(Rig rig, QpName qp, @Nullable QpName named) {
        Side side = scenario.sides().get(qp.side());
        QpName destination = named != null ? named : Objects.requireNonNullElse(side.destination(), peer(qp));
        int far = towards(qp, destination);
        QpAttributes attributes = side.attributes()
                .with(QpField.DEST_QP_NUM, number(destination))
                .with(rig.device(far).gid());
        Node given = side.node().get("attrs");
        if (!given.get("rq_psn").present()) {
            attributes = attributes.with(
                    QpField.RQ_PSN, scenario.sides().get(far).attributes().get(QpField.SQ_PSN));
        }
        return given.get("sgid_index").present()
                ? attributes
                : attributes.with(QpField.SGID_INDEX, rig.device(qp.side()).gidIndex());
    }

    private void createSide(Rig rig, Side side) {
        Verbs verbs = rig.device(side.index());
        OfSide own = sides[side.index()];
        own.pd = verbs.allocatePd();
        own.sendCq = verbs.createCq(side.sendCq(), 0, "send_cq");
        own.receiveCq = side.receiveCq() == Side.SHARED ? own.sendCq : verbs.createCq(side.receiveCq(), 0, "recv_cq");
        allocate(verbs, side.regions());
        for (Region region : side.regions()) {
            try {
                long address = addresses[region.index()];
                verbs.fill(address, region.length(), region.fill());
                int pd = region.otherPd() ? verbs.allocatePd() : own.pd;
                keyed[region.index()] =
                        verbs.registerMemory(pd, address, region.length(), region.access(), region.name());
            } catch (VerbsException e) {
                throw refusal(region.line(), "region " + region.name(), e);
            }
        }
        if (side.srq() != null) {
            own.srq = verbs.createSrq(own.pd, side.srq().requests(), side.srq().sges());
        }
        side.windows().forEach(window -> keyed[window.index()] = verbs.allocateWindow(own.pd, window.name()));
        if (scenario.qpType().datagram()) {
            var reached = new TreeSet<>(scenario.addressed());
            side.peers().forEach(peer -> reached.add(peer.side()));
            reached.remove(side.index());
            for (int far : reached) {
                own.addresses[far] =
                        verbs.createAddress(own.pd, attributes(rig, new QpName(side.index(), 0), new QpName(far, 0)));
            }
        }
    }

    /** Regions that overlap or touch get one piece of memory between them. */
    private void allocate(Verbs verbs, List<Region> regions) {
        List<Region> sorted = regions.stream()
                .sorted(Comparator.comparingLong(Region::address))
                .toList();
        for (int first = 0, next = 0; first < sorted.size(); first = next) {
            long start = sorted.get(first).address();
            long end = start;
            for (; next < sorted.size() && sorted.get(next).address() <= end; next++) {
                end = Math.max(
                        end, sorted.get(next).address() + sorted.get(next).length());
            }
            if (end - start > Integer.MAX_VALUE) {
                throw new InputException(
                        "", sorted.get(first).line(), "regions that touch must add up to less than 2 GiB");
            }
            long shift = verbs.allocate(start, (int) Math.max(1, end - start)) - start;
            sorted.subList(first, next).forEach(region -> addresses[region.index()] = region.address() + shift);
        }
    }

    private void createQp(Verbs verbs, Side side, int qp) {
        OfSide own = sides[side.index()];
        var request = new Verbs.QpRequest(
                own.pd,
                scenario.qpType(),
                own.sendCq.handle(),
                own.receiveCq.handle(),
                own.srq.handle(),
                side.capacity(),
                side.signalAll());
        Verbs.QueuePair made = verbs.createQp(request, side.qpName(qp));
        own.qps[qp] = made.handle();
        own.qpns[qp] = made.number();
        own.capacity = made.capacity();
    }

    private void walk(Rig rig, Side side, QpName qp) {
        QpAttributes attributes = attributes(rig, qp, null);
        QpState from = QpState.RESET;
        for (QpState to : List.of(QpState.INIT, QpState.RTR, QpState.RTS)
                .subList(0, side.state().code())) {
            Transition edge = Transitions.find(scenario.qpType(), from, to).orElseThrow();
            // SRD takes an RNR retry count, but does not require one.
            int wished = side.node().get("attrs").get("rnr_retry").present()
                    ? edge.optional() & QpAttribute.RNR_RETRY.bit()
                    : 0;
            rig.device(qp.side()).modifyQp(handle(qp), attributes.with(to), edge.minimalMask() | wished);
            from = to;
        }
    }

    private static InputException refusal(int line, String what, VerbsException cause) {
        return new InputException(
                "",
                line,
                "the device refused to set up " + what + " with " + Errno.spell(cause.errno()) + ": " + cause.reason(),
                cause);
    }
}
