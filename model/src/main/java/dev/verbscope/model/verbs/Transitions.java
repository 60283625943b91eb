package dev.verbscope.model.verbs;

import static dev.verbscope.model.verbs.QpAttribute.ACCESS_FLAGS;
import static dev.verbscope.model.verbs.QpAttribute.ALT_PATH;
import static dev.verbscope.model.verbs.QpAttribute.AV;
import static dev.verbscope.model.verbs.QpAttribute.CUR_STATE;
import static dev.verbscope.model.verbs.QpAttribute.DEST_QPN;
import static dev.verbscope.model.verbs.QpAttribute.EN_SQD_ASYNC_NOTIFY;
import static dev.verbscope.model.verbs.QpAttribute.MAX_DEST_RD_ATOMIC;
import static dev.verbscope.model.verbs.QpAttribute.MAX_QP_RD_ATOMIC;
import static dev.verbscope.model.verbs.QpAttribute.MIN_RNR_TIMER;
import static dev.verbscope.model.verbs.QpAttribute.PATH_MIG_STATE;
import static dev.verbscope.model.verbs.QpAttribute.PATH_MTU;
import static dev.verbscope.model.verbs.QpAttribute.PKEY_INDEX;
import static dev.verbscope.model.verbs.QpAttribute.PORT;
import static dev.verbscope.model.verbs.QpAttribute.QKEY;
import static dev.verbscope.model.verbs.QpAttribute.RETRY_CNT;
import static dev.verbscope.model.verbs.QpAttribute.RNR_RETRY;
import static dev.verbscope.model.verbs.QpAttribute.RQ_PSN;
import static dev.verbscope.model.verbs.QpAttribute.SQ_PSN;
import static dev.verbscope.model.verbs.QpAttribute.TIMEOUT;
import static dev.verbscope.model.verbs.QpState.ERR;
import static dev.verbscope.model.verbs.QpState.INIT;
import static dev.verbscope.model.verbs.QpState.RESET;
import static dev.verbscope.model.verbs.QpState.RTR;
import static dev.verbscope.model.verbs.QpState.RTS;
import static dev.verbscope.model.verbs.QpState.SQD;
import static dev.verbscope.model.verbs.QpState.SQE;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The transitions that a modify call may ask for, as Linux checks them, and EFA for SRD. One table runs the engines,
 * draws the diagram and explains a refusal. A QP enters SQE only by itself.
 */
public final class Transitions {
    private static final List<Transition> RC = connected(true);
    private static final List<Transition> UC = connected(false);
    private static final List<Transition> UD = datagram(0);
    private static final List<Transition> SRD = datagram(RNR_RETRY.bit());

    private Transitions() {}

    /** Every edge; none for a type that is not {@link QpType#PLAYABLE}. */
    public static List<Transition> of(QpType type) {
        return switch (type) {
            case RC -> RC;
            case UC -> UC;
            case UD -> UD;
            case SRD -> SRD;
            case RAW_PACKET, XRC_SEND, XRC_RECV -> List.of();
        };
    }

    public static Optional<Transition> find(QpType type, QpState from, QpState to) {
        for (Transition edge : of(type)) {
            if (edge.from() == from && edge.to() == to) {
                return Optional.of(edge);
            }
        }
        return Optional.empty();
    }

    /** The mask has {@link QpAttribute} bits. */
    public static Verdict check(QpType type, QpState from, QpState to, int mask) {
        Transition edge = find(type, from, to).orElse(null);
        if (edge == null) {
            return new Verdict(type, from, to, false, 0, 0);
        }
        return new Verdict(
                type, from, to, true, edge.required() & ~mask, mask & ~(edge.minimalMask() | edge.optional()));
    }

    private static List<Transition> connected(boolean reliable) {
        int only = reliable ? -1 : 0;
        int local = Flag.mask(PKEY_INDEX, PORT, ACCESS_FLAGS);
        int responder = Flag.mask(MAX_DEST_RD_ATOMIC, MIN_RNR_TIMER) & only;
        int requester = Flag.mask(TIMEOUT, RETRY_CNT, RNR_RETRY, MAX_QP_RD_ATOMIC) & only;
        int running = Flag.mask(CUR_STATE, ALT_PATH, ACCESS_FLAGS, PATH_MIG_STATE) | (MIN_RNR_TIMER.bit() & only);
        int drained = Flag.mask(AV, ALT_PATH, ACCESS_FLAGS, PKEY_INDEX, PATH_MIG_STATE)
                | responder
                | requester
                | (PORT.bit() & only);
        return withCommonEdges(
                new Transition(RESET, INIT, local, 0),
                new Transition(INIT, INIT, 0, local),
                new Transition(
                        INIT,
                        RTR,
                        Flag.mask(AV, PATH_MTU, DEST_QPN, RQ_PSN) | responder,
                        Flag.mask(ALT_PATH, ACCESS_FLAGS, PKEY_INDEX)),
                new Transition(RTR, RTS, SQ_PSN.bit() | requester, running),
                new Transition(RTS, RTS, 0, running),
                new Transition(SQD, RTS, 0, running),
                new Transition(SQD, SQD, 0, drained),
                new Transition(SQE, RTS, 0, reliable ? 0 : Flag.mask(CUR_STATE, ACCESS_FLAGS)));
    }

    private static List<Transition> datagram(int optionalAtStart) {
        int local = Flag.mask(PKEY_INDEX, PORT, QKEY);
        int keys = Flag.mask(PKEY_INDEX, QKEY);
        int running = Flag.mask(CUR_STATE, QKEY);
        return withCommonEdges(
                new Transition(RESET, INIT, local, 0),
                new Transition(INIT, INIT, 0, local),
                new Transition(INIT, RTR, 0, keys),
                new Transition(RTR, RTS, SQ_PSN.bit(), running | optionalAtStart),
                new Transition(RTS, RTS, 0, running),
                new Transition(SQD, RTS, 0, running),
                new Transition(SQD, SQD, 0, keys),
                new Transition(SQE, RTS, 0, running));
    }

    private static List<Transition> withCommonEdges(Transition... own) {
        var edges = new ArrayList<>(List.of(own));
        edges.add(new Transition(RTS, SQD, 0, EN_SQD_ASYNC_NOTIFY.bit()));
        for (QpState from : QpState.values()) {
            edges.add(new Transition(from, RESET, 0, 0));
            if (from != RESET) {
                edges.add(new Transition(from, ERR, 0, 0));
            }
        }
        return List.copyOf(edges);
    }
}
