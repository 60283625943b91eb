package dev.verbscope.model.scenario;

import static java.util.Objects.requireNonNull;

import dev.verbscope.model.scenario.Action.Buffer;
import dev.verbscope.model.scenario.Side.QpName;
import dev.verbscope.model.scenario.Side.Region;
import dev.verbscope.model.verbs.Completion;
import dev.verbscope.model.verbs.Errno;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.ReceiveRequest;
import dev.verbscope.model.verbs.SendRequest;
import dev.verbscope.model.verbs.Sge;
import dev.verbscope.model.verbs.Transition;
import dev.verbscope.model.verbs.Transitions;
import dev.verbscope.model.verbs.Verbs;
import dev.verbscope.model.verbs.VerbsException;
import dev.verbscope.model.verbs.WrOpcode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Makes the verbs calls that operations stand for, and keeps what an application would remember between them. */
final class Caller {
    private final Bindings bindings;
    private final List<Side> sides;
    private final Rig rig;
    private final @Nullable Observer observer;
    /** For each window, how often it has been bound; each binding takes the next key. */
    private final int[] binds;
    /** For each side, the handles that are gone. */
    private Map<Integer, BitSet> destroyed = Map.of();

    private long lastId;

    Caller(Bindings bindings, Rig rig, @Nullable Observer observer) {
        this.bindings = bindings;
        this.sides = bindings.scenario.sides();
        this.rig = rig;
        this.observer = observer;
        this.binds = new int[bindings.keyed.length];
    }

    Caller fork(Rig next) {
        var fork = new Caller(bindings, next, null);
        System.arraycopy(binds, 0, fork.binds, 0, binds.length);
        fork.destroyed = new HashMap<>();
        destroyed.forEach((side, handles) -> fork.destroyed.put(side, (BitSet) handles.clone()));
        fork.lastId = lastId;
        return fork;
    }

    boolean gone(int side, int handle) {
        BitSet handles = destroyed.isEmpty() ? null : destroyed.get(side);
        return handles != null && handles.get(handle);
    }

    /** Does an operation on one QP, and tells the observer the result. */
    void call(Op op, Action.Call call, QpName target) {
        Verbs verbs = rig.device(target.side());
        Bindings.OfSide own = bindings.sides[target.side()];
        switch (call) {
            case Action.PostSend post -> postSend(op, post, target, verbs);
            case Action.PostReceive post -> postReceive(op, post, target, verbs);
            case Action.Modify modify -> attempt(() -> modify(modify, target, living(op, target), verbs));
            case Action.Destroy _ -> attempt(() -> destroy(target.side(), living(op, target)));
            case Action.ArmSrq arm -> attempt(() -> verbs.armSrq(own.srq.handle(), arm.limit()));
            case Action.Notify notify ->
                attempt(() -> verbs.requestNotification(
                        (notify.receiveCq() ? own.receiveCq : own.sendCq).handle(), notify.solicitedOnly()));
            case Action.Deregister which ->
                attempt(() -> destroy(target.side(), living(op, region(which.region(), target))));
            case Action.ForEngine _ -> attempt(() -> rig.perform(op, target.side(), living(op, target)));
            case Action.Poll poll -> report(Map.of("polled", poll(target.side(), poll.receiveCq(), poll.most())));
            case Action.Query _ -> {
                if (!gone(target.side(), bindings.handle(target))) {
                    rig.querying(target.side(), bindings.handle(target));
                }
                report(query(target));
            }
            case Action.Store store -> {
                verbs.write(
                        bindings.addresses[region(store.region(), target).index()] + store.offset(),
                        store.data().toArray());
                report(Map.of());
            }
        }
    }

    int poll(int side, boolean receiveCq, int most) {
        Bindings.OfSide own = bindings.sides[side];
        List<Completion> completions = rig.device(side).poll((receiveCq ? own.receiveCq : own.sendCq).handle(), most);
        if (observer != null) {
            observer.polled(side, receiveCq, completions);
        }
        return completions.size();
    }

    Map<String, Object> query(QpName qp) {
        if (gone(qp.side(), bindings.handle(qp))) {
            return Map.of("state", "DESTROYED");
        }
        Verbs verbs = rig.device(qp.side());
        QpAttributes attributes = verbs.queryQp(bindings.handle(qp));
        var result = new LinkedHashMap<String, Object>();
        result.put("state", attributes.state().name());
        for (QpField field : List.of(QpField.SQ_PSN, QpField.RQ_PSN, QpField.SQ_DRAINING)) {
            result.put(field.key(), attributes.unsigned(field));
        }
        if (sides.get(qp.side()).srq() != null) {
            result.put("srq_limit", verbs.srqLimit(bindings.sides[qp.side()].srq.handle()));
        }
        return result;
    }

    private void attempt(Runnable call) {
        try {
            call.run();
            report(Observer.OK);
        } catch (VerbsException e) {
            report(Map.of("rc", Errno.spell(e.errno())));
        }
    }

    private void report(Map<String, ?> result) {
        if (observer != null) {
            observer.result(result);
        }
    }

    private void reportRefusedPost(VerbsException refusal, IntFunction<Long> ids) {
        var result = new LinkedHashMap<String, @Nullable Object>();
        result.put("rc", Errno.spell(refusal.errno()));
        result.put("bad_wr", refusal.badRequest() < 0 ? null : Observer.unsigned(ids.apply(refusal.badRequest())));
        report(result);
    }

    private void destroy(int side, int handle) {
        rig.device(side).destroy(handle);
        if (destroyed.isEmpty()) {
            destroyed = new HashMap<>();
        }
        destroyed.computeIfAbsent(side, _ -> new BitSet()).set(handle);
    }

    private int living(Op op, QpName qp) {
        if (gone(qp.side(), bindings.handle(qp))) {
            throw op.node().error("QP " + sides.get(qp.side()).qpName(qp.qp()) + " has been destroyed by now");
        }
        return bindings.handle(qp);
    }

    private int living(Op op, Region region) {
        int handle = bindings.keyed[region.index()].handle();
        if (gone(region.side(), handle)) {
            throw op.node().error("region " + region.name() + " has been deregistered by now");
        }
        return handle;
    }

    private void modify(Action.Modify modify, QpName target, int qp, Verbs verbs) {
        QpState from = verbs.queryQp(qp).state();
        QpState to = Objects.requireNonNullElse(modify.state(), from);
        QpAttributes attributes =
                bindings.attributes(rig, target, modify.destination()).with(to);
        if (!bindings.scenario.spelledOut()) {
            attributes = attributes.with(QpField.CUR_QP_STATE, from.code());
        }
        Integer mask = modify.mask();
        if (mask == null) {
            mask = Transitions.find(bindings.scenario.qpType(), from, to)
                    .map(Transition::minimalMask)
                    .orElse(QpAttribute.STATE.bit());
            for (QpField field : QpField.values()) {
                QpAttribute attribute = field.attribute();
                mask |= attribute != null && modify.attrs().get(field.key()).present() ? attribute.bit() : 0;
            }
        }
        verbs.modifyQp(qp, SetupReader.attributes(attributes, modify.attrs()), mask);
    }

    private void postReceive(Op op, Action.PostReceive post, QpName target, Verbs verbs) {
        var requests = new ArrayList<ReceiveRequest>(post.requests().size());
        for (Action.Receive receive : post.requests()) {
            requests.add(new ReceiveRequest(id(receive), sges(receive, target)));
        }
        if (observer != null) {
            observer.receivesPosted(target.side(), requests);
        }
        try {
            if (post.shared()) {
                verbs.postSrqReceive(bindings.sides[target.side()].srq.handle(), requests);
            } else {
                verbs.postReceive(living(op, target), requests);
            }
            report(Observer.OK);
        } catch (VerbsException e) {
            reportRefusedPost(e, position -> requests.get(position).id());
        }
    }

    private void postSend(Op op, Action.PostSend post, QpName target, Verbs verbs) {
        var requests = new ArrayList<SendRequest>(post.requests().size());
        for (Action.Send send : post.requests()) {
            requests.add(request(op, send, target));
        }
        try {
            verbs.postSend(living(op, target), requests);
            report(Observer.OK);
        } catch (VerbsException e) {
            reportRefusedPost(e, position -> requests.get(position).id());
        }
    }

    private SendRequest request(Op op, Action.Send send, QpName target) {
        WrOpcode opcode = send.opcode();
        Buffer keyed = send.keyed();
        QpName far = bindings.peer(target);
        SendRequest.Datagram datagram = null;
        if (bindings.scenario.qpType().datagram()) {
            QpName named = Objects.requireNonNullElse(send.destination(), far);
            far = new QpName(bindings.towards(target, named), 0);
            long qkey = Objects.requireNonNullElse(
                    send.qkey(), sides.get(far.side()).attributes().unsigned(QpField.QKEY));
            datagram = new SendRequest.Datagram(
                    bindings.sides[target.side()].addresses[far.side()], bindings.number(named), (int) qkey);
        }
        SendRequest.Bind bind = null;
        if (opcode == WrOpcode.BIND_MW) {
            int window = requireNonNull(keyed.window()).index();
            Region region = region(keyed.region(), target);
            binds[window]++;
            bind = new SendRequest.Bind(
                    bindings.keyed[window].handle(),
                    living(op, region),
                    key(keyed, target, true),
                    address(keyed, target),
                    length(keyed, target),
                    send.bindAccess());
        }
        return new SendRequest(
                id(send.local()),
                opcode,
                send.flags(),
                sges(send.local(), target),
                opcode.invalidates() ? key(keyed, target, true) : send.immediate(),
                opcode.isRemote() ? address(keyed, far) : 0,
                opcode.isRemote() ? key(keyed, far, true) : 0,
                send.compareAdd(),
                send.swap(),
                datagram,
                bind);
    }

    private long id(Action.Receive request) {
        Long given = request.id();
        return given != null ? given : ++lastId;
    }

    private List<Sge> sges(Action.Receive request, QpName owner) {
        var sges = new Sge[request.buffers().size()];
        for (int i = 0; i < sges.length; i++) {
            Buffer buffer = request.buffers().get(i);
            sges[i] = new Sge(address(buffer, owner), length(buffer, owner), key(buffer, owner, false));
        }
        return List.of(sges);
    }

    private Region region(@Nullable Region named, QpName owner) {
        return named != null ? named : sides.get(owner.side()).regions().getFirst();
    }

    private long address(Buffer buffer, QpName owner) {
        return bindings.addresses[region(buffer.region(), owner).index()] + buffer.offset();
    }

    private int length(Buffer buffer, QpName owner) {
        return buffer.length() >= 0
                ? buffer.length()
                : Math.clamp(region(buffer.region(), owner).length() - buffer.offset(), 0, Integer.MAX_VALUE);
    }

    private int key(Buffer buffer, QpName owner, boolean remote) {
        Side.Window window = buffer.window();
        int index =
                window != null ? window.index() : region(buffer.region(), owner).index();
        int first = remote ? bindings.keyed[index].remoteKey() : bindings.keyed[index].localKey();
        int key = ((first & ~0xff) | ((first + binds[index]) & 0xff)) ^ buffer.keyXor();
        if (observer != null && remote) {
            int side = window != null
                    ? window.side()
                    : region(buffer.region(), owner).side();
            String name = window != null
                    ? window.name()
                    : region(buffer.region(), owner).name();
            observer.nameKey(side, key, buffer.keyXor() == 0 ? name : name + "^" + buffer.keyXor());
        }
        return key;
    }
}
