package dev.verbscope.backends.sim.efa;

import static dev.verbscope.model.verbs.VerbsException.require;

import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.backends.sim.transport.Qp;
import dev.verbscope.backends.sim.transport.SendWork;
import dev.verbscope.model.scenario.Node;
import dev.verbscope.model.scenario.Op;
import dev.verbscope.model.verbs.Completion;
import dev.verbscope.model.verbs.Errno;
import dev.verbscope.model.verbs.Flag;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.ReceiveRequest;
import dev.verbscope.model.verbs.SendFlag;
import dev.verbscope.model.verbs.SendRequest;
import dev.verbscope.model.verbs.VerbsException;
import dev.verbscope.model.verbs.WcFlag;
import dev.verbscope.model.verbs.WcOpcode;
import dev.verbscope.model.verbs.WcStatus;
import dev.verbscope.model.verbs.WrOpcode;
import dev.verbscope.model.wire.RoceFrame;
import org.jspecify.annotations.Nullable;

/** What EFA's driver and provider do for any QP. As it is, it serves for UD, on the shared transport. */
class EfaQp extends Qp {
    private static final int SUPPORTED = Flag.mask(
            QpAttribute.STATE,
            QpAttribute.CUR_STATE,
            QpAttribute.EN_SQD_ASYNC_NOTIFY,
            QpAttribute.PKEY_INDEX,
            QpAttribute.PORT,
            QpAttribute.QKEY,
            QpAttribute.SQ_PSN,
            QpAttribute.RNR_RETRY);
    private static final int SEND_FLAGS = Flag.mask(SendFlag.SIGNALED, SendFlag.INLINE);

    final Settings settings;
    private final boolean signalsAll;
    private QpAttributes asked = QpAttributes.ZERO;
    private int latestSender;

    EfaQp(Blueprint blueprint, Settings settings) {
        super(blueprint);
        this.settings = settings;
        signalsAll = blueprint.request().signalAll();
    }

    @Override
    protected void screenModify(QpAttributes given, int mask) {
        if ((mask & ~SUPPORTED) != 0) {
            throw new VerbsException(
                    Errno.EOPNOTSUPP, "EFA has no " + Flag.spell(QpAttribute.class, mask & ~SUPPORTED));
        } else if (QpAttribute.PKEY_INDEX.in(mask) && given.get(QpField.PKEY_INDEX) != 0) {
            throw new VerbsException(Errno.EOPNOTSUPP, "EFA has only the partition at index 0");
        }
    }

    /** The driver does not look at the capability; it sends the command, and that the device refuses it is our model. */
    @Override
    protected void checkModify(QpAttributes given, int mask) {
        if (QpAttribute.RNR_RETRY.in(mask) && !settings.has(Settings.Capability.RNR_RETRY)) {
            Commands.modifyQp(this, state(), given, mask, "ILLEGAL_PARAMETER");
            throw new VerbsException(Errno.EINVAL, "this device does not have the rnr_retry capability");
        }
    }

    @Override
    protected void take(QpAttributes given, int mask) {
        asked = given;
        super.take(given, mask);
    }

    @Override
    protected void modified(QpState from, int mask) {
        Commands.modifyQp(this, from, asked, mask, "SUCCESS");
    }

    @Override
    public void queried() {
        Commands.queryQp(this);
    }

    @Override
    public void perform(Op op) {
        if (!op.name().equals("get_stats")) {
            super.perform(op);
            return;
        }
        Node type = op.node().get("type");
        for (Statistic.Kind kind : Statistic.Kind.values()) {
            boolean offered = kind != Statistic.Kind.RDMA_WRITE || settings.has(Settings.Capability.RDMA_WRITE);
            if (type.present() ? type.is(kind.name()) : offered) {
                Commands.getStatistics(this, kind);
            }
        }
    }

    @Override
    protected void checkSend(SendRequest request) {
        WrOpcode opcode = request.opcode();
        require(state() == QpState.RTS || state() == QpState.SQD, "EFA takes sends only in RTS and SQD");
        require(signalsAll || SendFlag.SIGNALED.in(request.flags()), "EFA has no unsignaled sends");
        if ((request.flags() & ~SEND_FLAGS) != 0) {
            throw new VerbsException(
                    Errno.EINVAL, "EFA has no " + Flag.spell(SendFlag.class, request.flags() & ~SEND_FLAGS) + " sends");
        } else if (opcode == WrOpcode.SEND || opcode == WrOpcode.SEND_WITH_IMM) {
            return;
        } else if (type != QpType.SRD || !(opcode.isWrite() || opcode == WrOpcode.RDMA_READ)) {
            throw new VerbsException(Errno.EINVAL, "an EFA " + type + " QP cannot do " + opcode);
        }
        require(
                opcode.isWrite() || settings.has(Settings.Capability.RDMA_READ),
                "this device does not have the rdma_read capability");
        require(
                !opcode.isWrite() || settings.has(Settings.Capability.RDMA_WRITE),
                "this device does not have the rdma_write capability");
        require(
                request.sges().size() <= 1 && !SendFlag.INLINE.in(request.flags()),
                "a read or write has one local buffer, and is not inline");
    }

    @Override
    protected void checkReceive(ReceiveRequest request) {
        require(state() != QpState.ERR, "EFA takes no receives in ERR");
    }

    @Override
    public void send(Packet packet, QpAttributes path) {
        count(Statistic.TX_PKTS, 1);
        count(Statistic.TX_BYTES, packet.transportBytes());
        super.send(packet, path);
    }

    @Override
    protected @Nullable String refusal(Packet packet) {
        if (!state().before(QpState.RTR) && packet.qkey != attribute(QpField.QKEY)) {
            count(Statistic.QKEY_VIOL, 1);
        }
        return super.refusal(packet);
    }

    @Override
    protected void accept(Packet packet) {
        countArrival(packet);
        super.accept(packet);
    }

    final void countArrival(Packet packet) {
        latestSender = packet.from;
        count(Statistic.RX_PKTS, 1);
        count(Statistic.RX_BYTES, packet.transportBytes());
    }

    /** The device's code for how a request ended. */
    Status status(Completion wc, boolean receive) {
        return wc.status() == WcStatus.SUCCESS ? Status.OK : Status.of(wc.status());
    }

    @Override
    protected Completion completing(Completion wc, boolean receive) {
        Status status = status(wc, receive);
        if (status == Status.OK && !WcFlag.GRH.in(wc.flags())) {
            return wc;
        }
        // The provider never sets the GRH flag, and passes the device's code on as the vendor's.
        return new Completion(
                wc.id(),
                status.verbs,
                wc.opcode(),
                wc.byteLength(),
                wc.flags() & ~WcFlag.GRH.bit(),
                wc.immediate(),
                number,
                wc.sourceQpn(),
                status.code);
    }

    @Override
    protected long sendTag(Completion wc, SendWork work, long position) {
        tally(wc, false, work.opcode());
        return SubQueues.tag(sendQueue.image().slot(position), SendImage.operation(work.opcode()), 0);
    }

    @Override
    protected long receiveTag(Completion wc, long position, boolean solicited) {
        WrOpcode opcode = wc.opcode() == WcOpcode.RECV_RDMA_WITH_IMM ? WrOpcode.RDMA_WRITE : WrOpcode.SEND;
        tally(wc, true, opcode);
        return SubQueues.tag(
                ((ReceiveImage) receiveQueue.image()).id(position),
                SendImage.operation(opcode),
                addressOf(latestSender));
    }

    final int addressOf(int side) {
        return world.read(device().extension, AdminQueue.class).addressOf(side);
    }

    private void tally(Completion wc, boolean receive, WrOpcode opcode) {
        if (wc.status() != WcStatus.SUCCESS) {
            if (opcode.isRemote() && wc.status() != WcStatus.WR_FLUSH_ERR) {
                count(opcode.isWrite() ? Statistic.WRITE_WR_ERR : Statistic.READ_WR_ERR, 1);
            }
        } else if (receive) {
            count(Statistic.RECV_WRS, 1);
            count(
                    Statistic.RECV_BYTES,
                    opcode.isSend() ? wc.byteLength() - (type == QpType.UD ? RoceFrame.GRH_BYTES : 0) : 0);
        } else {
            count(
                    opcode.isSend() ? Statistic.SEND_WRS : opcode.isWrite() ? Statistic.WRITE_WRS : Statistic.READ_WRS,
                    1);
            count(
                    opcode.isSend()
                            ? Statistic.SEND_BYTES
                            : opcode.isWrite() ? Statistic.WRITE_BYTES : Statistic.READ_BYTES,
                    wc.byteLength());
        }
    }
}
