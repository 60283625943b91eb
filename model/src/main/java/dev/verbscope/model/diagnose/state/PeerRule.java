package dev.verbscope.model.diagnose.state;

import dev.verbscope.model.base.Words;
import dev.verbscope.model.diagnose.Evidence;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.diagnose.Inquiry;
import dev.verbscope.model.diagnose.Rule;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.wire.Psn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Two ends of a connection whose settings do not fit each other. */
public final class PeerRule implements Rule {
    /** Two QPs of a busy host are read a moment apart, and packets are in flight. */
    private static final int DRIFT = 1 << 19;

    private record Ends(ObjectState qp, ObjectState peer) {}

    @Override
    public void check(Inquiry inquiry) {
        if (inquiry.timeline().source().origin() == Origin.CAPTURE) {
            return;
        }
        Map<ObjectId, ObjectState> qps =
                inquiry.all(ObjectKind.QP).stream().collect(Collectors.toMap(ObjectState::id, qp -> qp));
        var connections = new ArrayList<Ends>();
        for (ObjectState qp : inquiry.all(ObjectKind.QP)) {
            qp.attributes()
                    .link(Keys.PEER)
                    .map(qps::get)
                    .filter(peer -> connected(qp) && connected(peer))
                    .ifPresent(peer -> connections.add(new Ends(qp, peer)));
        }
        find(connections, Keys.DEST_QPN, "peer.destination", "whom they are connected to", PeerRule::destination)
                .ifPresent(finding -> inquiry.report(
                        finding.cause("QP numbers were mixed up in the exchange, or one end has connected again.")
                                .example("retry-exceeded")));
        find(connections, Keys.TYPE, "peer.type", "the QP type", (own, other) -> differing(own, other, Keys.TYPE))
                .ifPresent(finding -> inquiry.report(finding.fact("A QP drops the packets of another service.")));
        find(
                        connections,
                        Keys.PATH_MTU,
                        "peer.mtu",
                        "the path MTU",
                        (own, other) -> differing(own, other, Keys.PATH_MTU))
                .ifPresent(finding ->
                        inquiry.report(finding.fact("Messages work until one is longer than the smaller MTU.")
                                .cause("Each end set path_mtu from its own port, not from the smaller of the two.")
                                .example("mtu-mismatch")));
        connections.removeIf(ends -> !Gathered.simulated(inquiry)
                && !ends.qp().id().root().equals(ends.peer().id().root()));
        find(connections, Keys.SQ_PSN, "peer.psn", "the PSN", PeerRule::sequence)
                .ifPresent(
                        finding -> inquiry.report(finding.cause("One end's rq_psn was not set to the other's sq_psn.")
                                .example("psn-mismatch")));
    }

    private static boolean connected(ObjectState qp) {
        return List.of("RTR", "RTS", "SQD", "SQE", "ERR").contains(Gathered.state(qp))
                && List.of("RC", "UC").contains(qp.attributes().text(Keys.TYPE).orElse(""));
    }

    private static Optional<Finding.Builder> find(
            List<Ends> connections,
            String field,
            String id,
            String about,
            BiFunction<ObjectState, ObjectState, Optional<String>> fault) {
        List<Evidence> faults = connections.stream()
                .flatMap(ends ->
                        fault
                                .apply(ends.qp(), ends.peer())
                                .map(text -> Evidence.of(ends.qp().id(), field, text))
                                .stream())
                .toList();
        if (faults.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(Finding.of(id, Severity.WARNING, "Peers disagree about " + about)
                .fact("It concerns " + Words.count(faults.size(), "QP") + ".")
                .next("Compare the attributes that the two programs pass to ibv_modify_qp.")
                .evidence(faults.stream().limit(Gathered.MOST_EVIDENCE).toList()));
    }

    private static Optional<String> differing(ObjectState own, ObjectState other, String name) {
        Optional<String> here = own.attributes().text(name);
        Optional<String> there = other.attributes().text(name);
        return here.isPresent() && there.isPresent() && !here.equals(there)
                ? Optional.of(name + " is " + here.get() + " here and " + there.get() + " at " + other.id())
                : Optional.empty();
    }

    private static Optional<String> destination(ObjectState own, ObjectState other) {
        OptionalLong qpn = own.attributes().number(Keys.QPN);
        OptionalLong back = other.attributes().number(Keys.DEST_QPN);
        return qpn.isPresent() && back.isPresent() && !qpn.equals(back)
                ? Optional.of("it sends to " + other.id() + ", which sends to QP " + Gathered.hex(other, Keys.DEST_QPN))
                : Optional.empty();
    }

    /** The PSN that the peer expects must be one that this QP may yet send. UC takes any PSN that begins a message. */
    private static Optional<String> sequence(ObjectState own, ObjectState other) {
        Values sender = own.attributes();
        OptionalLong next = sender.number(Keys.SQ_PSN);
        OptionalLong expected = other.attributes().number(Keys.RQ_PSN);
        boolean sends = !Gathered.state(own).equals("RTR")
                && sender.text(Keys.TYPE).orElse("").equals("RC");
        if (!sends || next.isEmpty() || expected.isEmpty()) {
            return Optional.empty();
        }
        int psn = (int) next.getAsLong();
        int oldest = (int) sender.number(Keys.UNACKED_PSN).orElse(Psn.add(psn, -DRIFT));
        int highest = (int) sender.number(Keys.HIGHEST_PSN).orElse(Psn.add(psn, DRIFT));
        boolean fits = Psn.distance(oldest, (int) expected.getAsLong()) <= Psn.distance(oldest, highest);
        return fits
                ? Optional.empty()
                : Optional.of("sq_psn is " + psn + ", but " + other.id() + " expects " + expected.getAsLong());
    }
}
