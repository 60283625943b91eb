package dev.verbscope.model.scenario;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.scenario.Action.Buffer;
import dev.verbscope.model.scenario.Side.QpName;
import dev.verbscope.model.scenario.Side.Region;
import dev.verbscope.model.verbs.Access;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.SendFlag;
import dev.verbscope.model.verbs.WrOpcode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads operations whose keys have been checked, and refuses those that could not be played. */
final class OpReader {
    static final int SEND_LENGTH = 64;

    private static final int REST = -1;
    private static final int DEEPEST = 16;

    private final QpType type;
    private final SetupReader setup;
    private final List<Side> sides;
    private final Set<Integer> addressed = new TreeSet<>();
    private final Map<String, List<QpName>> targetLists = new HashMap<>();
    private double repetitions = 1;
    private double total;
    private int depth;

    OpReader(QpType type, SetupReader setup) {
        this.type = type;
        this.setup = setup;
        this.sides = setup.sides();
    }

    Set<Integer> addressed() {
        return Collections.unmodifiableSet(addressed);
    }

    List<Op> ops(Node list) {
        return list.items().stream().map(this::op).toList();
    }

    Op op(Node node) {
        String name = KeyCheck.operationName(node);
        Action action = action(name, node);
        total += repetitions
                * (action instanceof Action.Call call ? call.targets().size() : 1);
        if (total > (double) ScenarioKeys.MOST_OPERATIONS) {
            throw node.error("with its repetitions the scenario has more than the limit of "
                    + Quantities.grouped(ScenarioKeys.MOST_OPERATIONS) + " operations");
        }
        return new Op(name, node, node.get("say").text("").strip(), action);
    }

    private Action action(String name, Node op) {
        return switch (name) {
            case "post_send" -> {
                List<QpName> targets = targets(op, 0);
                yield new Action.PostSend(
                        targets,
                        requests(op, "send").stream()
                                .map(each -> send(each, targets))
                                .toList());
            }
            case "post_recv", "post_srq_recv" -> {
                boolean shared = name.equals("post_srq_recv");
                List<QpName> targets = shared ? withSrq(op) : targets(op, sides.size() - 1);
                yield new Action.PostReceive(
                        targets,
                        shared,
                        requests(op, "receive").stream()
                                .map(each -> local(each, REST, targets))
                                .toList());
            }
            case "modify_qp" -> modify(op);
            case "query_qp" -> new Action.Query(targets(op, 0));
            case "destroy_qp" -> new Action.Destroy(targets(op, 0));
            case "poll" ->
                new Action.Poll(targets(op, 0), op.get("cq").is("recv_cq"), (int)
                        op.get("max").number(Integer.MAX_VALUE));
            case "req_notify" ->
                new Action.Notify(
                        targets(op, 0),
                        op.get("cq").is("recv_cq"),
                        op.get("solicited_only").flag(false));
            case "arm_srq" ->
                new Action.ArmSrq(withSrq(op), (int) op.get("limit").number(1));
            case "dereg_mr" -> new Action.Deregister(owners(op), region(op, owners(op)));
            case "store" -> store(op);
            case "deliver" -> carry(op, Fate.DELIVERED);
            case "drop" -> carry(op, Fate.DROPPED);
            case "duplicate" -> carry(op, Fate.DUPLICATED);
            case "corrupt" -> carry(op, Fate.CORRUPTED);
            case "reorder" ->
                new Action.Reorder(
                        op.get("packet").number(-1), (int) op.get("skip").number(0), (int)
                                op.get("behind").number(1));
            case "run" ->
                new Action.Run(
                        op.get("idle_ms").scaled(1e6, Rig.FOREVER),
                        op.get("for_us").scaled(1e3, Rig.FOREVER));
            case "repeat" -> repeat(op);
            case "note" -> new Action.Note();
            default -> new Action.ForEngine(targets(op, 0));
        };
    }

    private Action repeat(Node op) {
        if (!op.get("times").present() || op.get("ops").items().isEmpty()) {
            throw op.error("repeat needs 'times' and 'ops'");
        } else if (++depth > DEEPEST) {
            throw op.error("repeats may nest at most " + DEEPEST + " deep");
        }
        double outer = repetitions;
        repetitions *= (double) op.get("times").number();
        List<Op> body = ops(op.get("ops"));
        repetitions = outer;
        depth--;
        return new Action.Repeat(op.get("times").number(), body);
    }

    private static Action carry(Node op, Fate fate) {
        if (!op.get("packet").present()) {
            return new Action.Carry(
                    fate, op.get("count").number(1), (int) op.get("skip").number(0));
        } else if (op.get("count").present() || op.get("skip").present()) {
            throw op.error("give either 'packet', or 'count' and 'skip'");
        }
        return new Action.Single(fate, op.get("packet").number());
    }

    private Action modify(Node op) {
        Node attrs = op.get("attrs");
        Node destination = attrs.get("dest_qp_num");
        var _ = SetupReader.attributes(QpAttributes.ZERO, attrs); // for its errors
        return new Action.Modify(
                targets(op, 0),
                op.get("state").present() ? op.get("state").choice(QpState.class, QpState.RESET) : null,
                op.get("mask").present() ? op.get("mask").flags(QpAttribute.class, 0) : null,
                attrs,
                destination.present() ? setup.qp(destination) : null);
    }

    private Action store(Node op) {
        List<QpName> targets = owners(op);
        Region region = region(op, targets);
        String hex = op.get("hex").text("").replaceFirst("^0[xX]", "").replaceAll("\\s", "");
        if (hex.isEmpty() || hex.length() % 2 != 0 || !hex.chars().allMatch(HexFormat::isHexDigit)) {
            throw op.error("store needs 'hex', with two hex digits for each byte");
        }
        long offset = op.get("offset").number(0);
        Region checked = region != null
                ? region
                : sides.get(targets.getFirst().side()).regions().getFirst();
        if (offset + hex.length() / 2 > checked.length()) {
            throw op.error("this would store past the end of " + checked.name() + ", which has "
                    + Words.count(checked.length(), "byte"));
        }
        return new Action.Store(targets, region, (int) offset, Bytes.ofHex(hex));
    }

    private static List<Node> requests(Node op, String section) {
        Node list = op.get("wrs");
        if (!list.present()) {
            return List.of(op);
        } else if (list.items().isEmpty()) {
            throw list.error("wrs is empty; a call posts at least one request");
        }
        refuseBeside(op, section, "wrs");
        return list.items();
    }

    private static void refuseBeside(Node node, String section, String list) {
        for (Key key : ScenarioKeys.keys(section)) {
            if (node.get(key.name()).present()) {
                throw node.get(key.name())
                        .error("'" + key.name() + "' belongs inside '" + list + "' when that is given");
            }
        }
    }

    private Action.Receive local(Node request, int usualLength, List<QpName> targets) {
        List<Node> sges = request.get("sges").items();
        if (request.get("sges").present()) {
            refuseBeside(request, "sge", "sges");
        } else if (usualLength != 0 || request.get("length").present()) {
            sges = List.of(request);
        }
        List<Buffer> buffers =
                sges.stream().map(sge -> buffer(sge, usualLength, targets)).toList();
        if (buffers.stream().mapToLong(Buffer::length).sum() > Integer.MAX_VALUE) {
            throw request.error("a request's buffers must add up to less than 2 GiB");
        }
        return new Action.Receive(
                request.get("wr_id").present() ? request.get("wr_id").number() : null, buffers);
    }

    private Action.Send send(Node request, List<QpName> targets) {
        WrOpcode opcode = request.get("opcode").choice(WrOpcode.class, WrOpcode.SEND);
        boolean binds = opcode == WrOpcode.BIND_MW;
        Node destination = request.get("ud").get("qp");
        QpName named = destination.present() ? setup.qp(destination) : null;
        if (named != null && named.side() != QpName.NO_SIDE) {
            addressed.add(named.side());
        }
        if (request.get("ud").present() && !type.datagram()) {
            throw request.get("ud").error("'ud' is for UD and SRD, and this scenario's QPs are " + type);
        }
        Node qkey = request.get("ud").get("qkey");
        return new Action.Send(
                local(
                        request,
                        binds || opcode == WrOpcode.LOCAL_INV ? 0 : opcode.isAtomic() ? 8 : SEND_LENGTH,
                        targets),
                opcode,
                request.get("flags").flags(SendFlag.class, SendFlag.SIGNALED.bit()),
                (int) request.get("imm").number(0),
                keyed(request, opcode, targets),
                operand(request.get("compare_add"), opcode == WrOpcode.ATOMIC_FETCH_AND_ADD ? 1 : 0),
                operand(request.get("swap"), 0),
                named,
                qkey.present() ? qkey.number() : null,
                request.get("bind").get("access").flags(Access.class, SetupReader.REMOTE_ACCESS));
    }

    /** Recorded scenarios give operands as strings of hex digits. */
    private static long operand(Node node, long otherwise) {
        return node.value() instanceof String text && text.matches("[0-9a-fA-F]{1,16}")
                ? Long.parseUnsignedLong(text, 16)
                : node.number(otherwise);
    }

    private Buffer keyed(Node request, WrOpcode opcode, List<QpName> targets) {
        List<QpName> peers = targets.stream()
                .map(each -> sides.get(each.side()).peers().get(each.qp()))
                .toList();
        if (opcode.isRemote()) {
            return buffer(request.get("remote"), 0, peers, request);
        } else if (opcode != WrOpcode.BIND_MW && !opcode.invalidates()) {
            return new Buffer(null, null, 0, 0, 0);
        }
        Node node = request.get(opcode == WrOpcode.BIND_MW ? "bind" : "invalidate");
        List<QpName> owners = opcode == WrOpcode.SEND_WITH_INV ? peers : targets;
        Buffer buffer = buffer(node, REST, owners, request);
        if (buffer.window() != null || (opcode.invalidates() && buffer.region() != null)) {
            if (opcode == WrOpcode.BIND_MW && targets.stream().anyMatch(each -> !owns(each.side(), buffer))) {
                throw node.error("a side can bind only its own windows to its own regions");
            }
            return buffer;
        }
        Side owner = sides.get(owners.getFirst().side());
        if (owner.windows().isEmpty() || owners.getLast().side() != owner.index()) {
            throw request.error(
                    opcode + " needs a window: list one under the 'mws' of " + owner.name() + ", and name it here");
        }
        return new Buffer(
                buffer.region(), owner.windows().getFirst(), buffer.offset(), buffer.length(), buffer.keyXor());
    }

    private static boolean owns(int side, Buffer buffer) {
        return (buffer.window() == null || buffer.window().side() == side)
                && (buffer.region() == null || buffer.region().side() == side);
    }

    private Buffer buffer(Node node, int usualLength, List<QpName> owners) {
        return buffer(node, usualLength, owners, node);
    }

    private Buffer buffer(Node node, int usualLength, List<QpName> owners, Node place) {
        if (!node.get("mr").present()) {
            requireRegions(owners, place);
        }
        return new Buffer(
                node.get("mr").present() ? setup.region(node.get("mr")) : null,
                node.get("mw").present() ? setup.window(node.get("mw")) : null,
                node.get("offset").number(0),
                (int) node.get("length").number(usualLength),
                (int) node.get("key_xor").number(0));
    }

    private @Nullable Region region(Node op, List<QpName> owners) {
        return buffer(op, 0, owners).region();
    }

    private void requireRegions(List<QpName> owners, Node place) {
        for (QpName owner : owners) {
            if (sides.get(owner.side()).regions().isEmpty()) {
                throw place.error(sides.get(owner.side()).name() + " has no memory region");
            }
        }
    }

    /** For an operation on a region: that region's side, whichever was named. */
    private List<QpName> owners(Node op) {
        return op.get("mr").present()
                ? List.of(new QpName(setup.region(op.get("mr")).side(), 0))
                : targets(op, 0);
    }

    private List<QpName> withSrq(Node op) {
        List<QpName> targets = targets(op, sides.size() - 1);
        if (sides.get(targets.getFirst().side()).srq() == null) {
            throw op.error(sides.get(targets.getFirst().side()).name() + " has no SRQ; give it 'srq: {}' in the setup");
        }
        return targets;
    }

    private List<QpName> targets(Node op, int usualSide) {
        Node qp = op.get("qp");
        List<Integer> group = op.get("side").present() ? setup.group(op.get("side")) : List.of(usualSide);
        return targetLists.computeIfAbsent(group.getFirst() + "+" + group.size() + ":" + qp.text(""), _ -> {
            var targets = new ArrayList<QpName>();
            for (int side : group) {
                int count = sides.get(side).peers().size();
                if (qp.is("all")) {
                    IntStream.range(0, count).forEach(each -> targets.add(new QpName(side, each)));
                } else {
                    targets.add(new QpName(side, (int) KeyCheck.inRange(qp, qp.number(0), 0, count - 1)));
                }
            }
            return List.copyOf(targets);
        });
    }
}
