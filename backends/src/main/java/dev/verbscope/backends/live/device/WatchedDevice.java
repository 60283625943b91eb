package dev.verbscope.backends.live.device;

import dev.verbscope.backends.live.ibverbs.DeviceVerbs;
import dev.verbscope.backends.live.ibverbs.Endpoint;
import dev.verbscope.model.verbs.Completion;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.ReceiveRequest;
import dev.verbscope.model.verbs.SendFlag;
import dev.verbscope.model.verbs.SendRequest;
import dev.verbscope.model.verbs.VerbsException;
import dev.verbscope.model.verbs.WcFlag;
import dev.verbscope.model.verbs.WcStatus;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One side's device, which also keeps track of whether it may still be working. */
class WatchedDevice extends DeviceVerbs {
    /** A QP, and what was last seen of it. */
    static final class Qp {
        final QpRequest request;
        final QueuePair made;
        QpAttributes seen = QpAttributes.ZERO;
        /** Signaled sends whose completions have not been taken. */
        long outstanding;

        Qp(QpRequest request, QueuePair made) {
            this.request = request;
            this.made = made;
        }
    }

    private static final int GRH = 40;

    private final Map<Integer, Qp> qps = new LinkedHashMap<>();
    private final Map<Integer, Qp> byNumber = new HashMap<>();
    /** Completions that were taken early, to see that they had come. */
    private final Map<Integer, Deque<Completion>> early = new LinkedHashMap<>();

    /** Where each receive begins, if that is where a whole GRH would be stored. */
    private final Map<Long, Long> receives = new HashMap<>();

    private final List<Long> storedHeaders = new ArrayList<>();
    private long completions;
    private boolean unconfirmed;

    WatchedDevice(Endpoint endpoint, List<Endpoint> reachable) {
        super(endpoint, reachable);
    }

    final Collection<Qp> qps() {
        return qps.values();
    }

    final Qp qp(int handle) {
        return Objects.requireNonNull(qps.get(handle));
    }

    final @Nullable Qp qpNumbered(int number) {
        return byNumber.get(number);
    }

    /**
     * Looks at the QPs, and returns a number that changes whenever they make progress.
     *
     * @param drain whether the scenario polls its CQs as they fill, so that taking completions early changes nothing
     */
    long look(boolean drain) {
        if (drain) {
            early.forEach((cq, taken) -> taken.addAll(take(cq, Integer.MAX_VALUE)));
        }
        long progress = completions;
        for (Qp qp : qps.values()) {
            QpAttributes now = queryQp(qp.made.handle());
            for (QpField field : List.of(QpField.QP_STATE, QpField.SQ_PSN, QpField.RQ_PSN)) {
                progress = progress * 0x9e37_79b9_7f4a_7c15L + now.get(field);
            }
        }
        return progress;
    }

    /** Whether anything was sent whose arrival no completion of the sender's confirms. */
    final boolean hasUnconfirmed() {
        return unconfirmed;
    }

    final void forgetUnconfirmed() {
        unconfirmed = false;
    }

    @Override
    public Queue createCq(int entries, int vector, String name) {
        Queue cq = super.createCq(entries, vector, name);
        early.put(cq.handle(), new ArrayDeque<>());
        return cq;
    }

    @Override
    public QueuePair createQp(QpRequest request, String name) {
        var qp = new Qp(request, super.createQp(request, name));
        qps.put(qp.made.handle(), qp);
        byNumber.put(qp.made.number(), qp);
        return qp.made;
    }

    @Override
    public QpAttributes queryQp(int handle) {
        Qp qp = qp(handle);
        qp.seen = super.queryQp(handle);
        qp.outstanding = qp.seen.state() == QpState.RESET ? 0 : qp.outstanding;
        return qp.seen;
    }

    @Override
    public void destroy(int handle) {
        super.destroy(handle);
        qps.remove(handle);
        early.remove(handle);
    }

    @Override
    public void postSend(int handle, List<SendRequest> requests) {
        Qp qp = qp(handle);
        int taken = requests.size();
        try {
            super.postSend(handle, requests);
        } catch (VerbsException e) {
            taken = Math.max(0, e.badRequest());
            throw e;
        } finally {
            for (SendRequest request : requests.subList(0, taken)) {
                boolean signaled = qp.request.signalAll() || SendFlag.SIGNALED.in(request.flags());
                qp.outstanding += signaled ? 1 : 0;
                unconfirmed |= !signaled || qp.request.type() != QpType.RC;
            }
        }
    }

    @Override
    public void postReceive(int qp, List<ReceiveRequest> requests) {
        remember(requests);
        super.postReceive(qp, requests);
    }

    @Override
    public void postSrqReceive(int srq, List<ReceiveRequest> requests) {
        remember(requests);
        super.postSrqReceive(srq, requests);
    }

    private void remember(List<ReceiveRequest> requests) {
        for (ReceiveRequest request : requests) {
            if (!request.sges().isEmpty() && request.sges().getFirst().length() >= GRH) {
                receives.put(request.id(), request.sges().getFirst().address());
            }
        }
    }

    /** Puts other IPv4 addresses into the GRHs that datagrams have left in memory. For when the run is over. */
    final void readdressStoredHeaders(int source, int destination) {
        if (gid().isIpv4()) {
            storedHeaders.forEach(header -> write(
                    header + GRH - 8,
                    ByteBuffer.allocate(8).putInt(source).putInt(destination).array()));
        }
    }

    @Override
    public final List<Completion> poll(int cq, int most) {
        Deque<Completion> taken = Objects.requireNonNull(early.get(cq));
        taken.addAll(take(cq, most - taken.size()));
        return Stream.generate(taken::remove)
                .limit(Math.min(most, taken.size()))
                .toList();
    }

    /** Takes completions from the real CQ. */
    List<Completion> take(int cq, int most) {
        List<Completion> taken = super.poll(cq, most);
        completions += taken.size();
        for (Completion completion : taken) {
            Qp qp = byNumber.get(completion.qpn());
            Long start = completion.opcode().isReceive() ? receives.remove(completion.id()) : null;
            if (start != null && qp != null && qp.request.type().datagram() && WcFlag.GRH.in(completion.flags())) {
                storedHeaders.add(start);
            }
            if (qp != null
                    && completion.status() == WcStatus.SUCCESS
                    && !completion.opcode().isReceive()) {
                qp.outstanding = Math.max(0, qp.outstanding - 1);
            }
        }
        return taken;
    }
}
