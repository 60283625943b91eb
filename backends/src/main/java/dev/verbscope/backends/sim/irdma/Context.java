package dev.verbscope.backends.sim.irdma;

import dev.verbscope.backends.sim.transport.Device;
import dev.verbscope.backends.sim.transport.FieldBytes;
import dev.verbscope.backends.sim.transport.Qp;
import dev.verbscope.backends.sim.transport.Resource;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.verbs.Access;
import dev.verbscope.model.verbs.Gid;
import dev.verbscope.model.verbs.Mtu;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpCapacity;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.Verbs;
import dev.verbscope.model.wire.Headers;
import dev.verbscope.model.wire.Route;
import java.nio.ByteBuffer;

/** Builds a QP's 256 bytes as the driver does, and reads from them what the device would run by. */
final class Context {
    static final int BYTES = 256;
    /** GEN2's context has neither timer, and what its hardware does is not published. These are our model. */
    static final int MODEL_ACK_TIMEOUT = 14;

    static final int MODEL_RNR_TIMER = 12;
    static final int ROCE_PORT = 4791;

    private static final int CONGESTION_WINDOW = 0x400;
    private static final int ACK_CREDITS = 0x1e;
    private static final int LEAST_TIMEOUT = 5;
    private static final int FIRST_RETRIES = 2;
    private static final int FIRST_SOURCE_PORT = 0xc000;

    private Context() {}

    /** What the driver starts a QP with, before any modify. */
    static FieldBytes fresh(Settings settings, Qp qp, int portMtu) {
        Generation generation = settings.generation();
        QpCapacity capacity = qp.capacity;
        Quanta sends = Quanta.ofSends(generation, capacity.sendRequests(), capacity.sendSges(), capacity.inlineBytes());
        FieldBytes context = new FieldBytes(generation.contextLayout, BYTES)
                .set("sqaddr", Addresses.bus(Addresses.Memory.SEND_RING, qp.number))
                .set("sqsize", sends.code())
                .set("qpcompctx", Addresses.ofQp(qp.number))
                .set("txcqnum", number(qp, qp.sendCq))
                .set("rxcqnum", number(qp, qp.receiveCq))
                .set("macaddress", Addresses.mac(settings.side()))
                .set("sndmss", portMtu)
                .set("cwndroce", CONGESTION_WINDOW)
                .set("rexmit_thresh", FIRST_RETRIES)
                .set("rnrnak_thresh", FIRST_RETRIES)
                .set("srcportnum", FIRST_SOURCE_PORT)
                .set("destportnum", ROCE_PORT)
                .set("rtomin", LEAST_TIMEOUT)
                .set("ackcredits", ACK_CREDITS)
                .set("rdok", true)
                .set("wrrdrspok", true)
                .set("binden", true)
                .set(ord(generation), generation.outgoingReads)
                .set(ird(generation), generation.irdCode(generation.incomingReads));
        if (generation == Generation.GEN3) {
            context.set("rnrnak_tmr", settings.rnrNakTimer());
        }
        if (qp.srq != Verbs.NONE) {
            return context.set("use_srq", true).set("srq_id", number(qp, qp.srq));
        }
        Quanta receives = Quanta.ofReceives(generation, capacity.receiveRequests(), capacity.receiveSges());
        return context.set("rqaddr", Addresses.bus(Addresses.Memory.RECEIVE_RING, qp.number))
                .set("rqsize", receives.code())
                .set("rqwqesize", receives.shift());
    }

    /** The context that a modify call builds from the last one. */
    static FieldBytes modified(Settings settings, Qp qp, FieldBytes last, QpAttributes given, int mask) {
        Generation generation = settings.generation();
        FieldBytes context = last.copy();
        copy(context, "destqp", QpField.DEST_QP_NUM, given, mask);
        copy(context, "qkey", QpField.QKEY, given, mask);
        copy(context, "epsn", QpField.RQ_PSN, given, mask);
        copy(context, "rnrnak_thresh", QpField.RNR_RETRY, given, mask);
        copy(context, "rexmit_thresh", QpField.RETRY_CNT, given, mask);
        if (QpAttribute.PKEY_INDEX.in(mask)) {
            context.set("pkey", Headers.DEFAULT_PKEY);
        }
        if (QpAttribute.PATH_MTU.in(mask)) {
            context.set("sndmss", Mtu.bytes(given.get(QpField.PATH_MTU)));
        }
        if (QpAttribute.SQ_PSN.in(mask)) {
            setSendPsns(context, given.get(QpField.SQ_PSN)).set("lsn", 0xffff);
        }
        if (generation == Generation.GEN2) {
            // The driver copies the ARP index here only after it has built the context, so this lags by one modify.
            context.set("pdidx", number(qp, qp.pd))
                    .set("pdidxhi", number(qp, qp.pd) >> 16)
                    .set("remendpointidx", last.get("arpidx"));
        } else {
            context.set("pd_id", number(qp, qp.pd));
            copy(context, "localacktimeout", QpField.TIMEOUT, given, mask);
            if (QpAttribute.MIN_RNR_TIMER.in(mask)) {
                context.set("minrnr_timer", given.get(QpField.MIN_RNR_TIMER) | settings.rnrNakTimer());
            }
        }
        if (QpAttribute.AV.in(mask)) {
            setPath(context, settings, qp, given);
        }
        // A limit of 0 leaves the last one in place, and a right once given is never taken back.
        if (QpAttribute.MAX_QP_RD_ATOMIC.in(mask) && given.get(QpField.MAX_RD_ATOMIC) != 0) {
            context.set(ord(generation), given.get(QpField.MAX_RD_ATOMIC));
        }
        if (QpAttribute.MAX_DEST_RD_ATOMIC.in(mask) && given.get(QpField.MAX_DEST_RD_ATOMIC) != 0) {
            context.set(ird(generation), generation.irdCode(given.get(QpField.MAX_DEST_RD_ATOMIC)));
        }
        if (QpAttribute.ACCESS_FLAGS.in(mask)
                && settings.atomics()
                && Access.REMOTE_ATOMIC.in(given.get(QpField.QP_ACCESS_FLAGS))) {
            context.set("remote_atomic_en", true);
        }
        return context;
    }

    private static void setPath(FieldBytes context, Settings settings, Qp qp, QpAttributes given) {
        int label = given.get(QpField.FLOW_LABEL) & 0xf_ffff;
        int port = label == 0 ? Route.connectedPort(qp.number, (int) context.get("destqp")) : Route.labelledPort(label);
        context.set("ipv4", true)
                .set("ttl", given.get(QpField.HOP_LIMIT))
                .set("tos", given.get(QpField.TRAFFIC_CLASS))
                .set("flowlabel", label)
                .set("srcportnum", port)
                .set("arpidx", arpIndex(given))
                .set("destipaddr3", given.destination().ipv4())
                .set("local_ipaddr3", Device.gidOf(settings.side()).ipv4());
    }

    static int arpIndex(QpAttributes path) {
        return Device.sideOf(path.destination()) + 1;
    }

    static FieldBytes setSendPsns(FieldBytes context, long psn) {
        return context.set("psnnxt", psn).set("psnuna", psn).set("psnmax", psn);
    }

    /** What the device runs by, as verbs attributes laid over {@code base}. The peer's address is not among them. */
    static QpAttributes attributes(Settings settings, FieldBytes context, QpAttributes base) {
        Generation generation = settings.generation();
        boolean third = generation == Generation.GEN3;
        int rights = (context.get("rdok") != 0 ? Access.REMOTE_READ.bit() : 0)
                | (context.get("wrrdrspok") != 0 ? Access.REMOTE_WRITE.bit() : 0)
                | (third && context.get("remote_atomic_en") != 0 ? Access.REMOTE_ATOMIC.bit() : 0);
        // No driver yet fills the ACK timeout, so in a context from a real device 0 cannot mean "never".
        boolean timed = third && (context.get("localacktimeout") != 0 || settings.pasted() == null);
        long most = QpField.MAX_RD_ATOMIC.largest();
        return base.with(QpField.DEST_QP_NUM, context.get("destqp"))
                .with(QpField.QKEY, context.get("qkey"))
                .with(QpField.PATH_MTU, Math.max(1, Mtu.fitting((int) context.get("sndmss"))))
                .with(QpField.SQ_PSN, context.get("psnnxt"))
                .with(QpField.RQ_PSN, context.get("epsn"))
                .with(QpField.RETRY_CNT, context.get("rexmit_thresh"))
                .with(QpField.RNR_RETRY, context.get("rnrnak_thresh"))
                .with(QpField.TIMEOUT, timed ? context.get("localacktimeout") : MODEL_ACK_TIMEOUT)
                .with(QpField.MIN_RNR_TIMER, third ? context.get("minrnr_timer") : MODEL_RNR_TIMER)
                .with(QpField.MAX_RD_ATOMIC, Math.min(most, context.get(ord(generation))))
                .with(QpField.MAX_DEST_RD_ATOMIC, Math.min(most, generation.irdEntries((int)
                        context.get(ird(generation)))))
                .with(QpField.QP_ACCESS_FLAGS, rights)
                .with(QpField.HOP_LIMIT, context.get("ttl"))
                .with(QpField.TRAFFIC_CLASS, context.get("tos"))
                .with(QpField.FLOW_LABEL, context.get("flowlabel"));
    }

    /** The 16 bytes of the address in the four words whose names start with a prefix. */
    static Bytes address(FieldBytes context, String words) {
        if (context.get("ipv4") != 0) {
            return address(Gid.ofIpv4((int) context.get(words + 3)));
        }
        return address(new Gid(
                context.get(words + 0) << 32 | context.get(words + 1),
                context.get(words + 2) << 32 | context.get(words + 3)));
    }

    static Bytes address(Gid gid) {
        return Bytes.of(
                ByteBuffer.allocate(16).putLong(gid.high()).putLong(gid.low()).array());
    }

    private static void copy(FieldBytes context, String field, QpField attribute, QpAttributes given, int mask) {
        if (attribute.setBy(mask)) {
            context.set(field, given.get(attribute));
        }
    }

    private static int number(Qp qp, int handle) {
        return qp.world.read(handle, Resource.class).number;
    }

    private static String ord(Generation generation) {
        return generation == Generation.GEN3 ? "ordsize_gen3" : "ordsize";
    }

    private static String ird(Generation generation) {
        return generation == Generation.GEN3 ? "irdsize_gen3" : "irdsize";
    }
}
