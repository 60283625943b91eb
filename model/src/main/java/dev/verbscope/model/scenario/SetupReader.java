package dev.verbscope.model.scenario;

import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.scenario.Side.QpName;
import dev.verbscope.model.scenario.Side.Region;
import dev.verbscope.model.scenario.Side.Window;
import dev.verbscope.model.verbs.Access;
import dev.verbscope.model.verbs.Flag;
import dev.verbscope.model.verbs.Mtu;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpCapacity;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.SendFlag;
import dev.verbscope.model.verbs.Verbs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the sides, fills in defaults that make a working connection, and resolves the names that they define. */
final class SetupReader {
    static final int REMOTE_ACCESS = Flag.mask(Access.REMOTE_WRITE, Access.REMOTE_READ, Access.REMOTE_ATOMIC);

    private static final long FIRST_ADDRESS = 0x1000_0000;
    private static final int MOST_GIB = 64;
    private static final long SPACING = 0x100_0000;
    private static final List<String> SPELLED_OUT =
            List.of("state", "attrs", "cap", "sq_sig_all", "send_cq", "recv_cq", "mrs", "mws");
    private static final QpAttributes DEFAULTS = QpAttributes.ZERO
            .with(QpField.QP_ACCESS_FLAGS, REMOTE_ACCESS)
            .with(QpField.PORT_NUM, 1)
            .with(QpField.QKEY, 0x1111_1111)
            .with(QpField.TIMEOUT, 14)
            .with(QpField.RETRY_CNT, 6) // rxe takes 7 to mean for ever
            .with(QpField.RNR_RETRY, 7)
            .with(QpField.MIN_RNR_TIMER, 12)
            .with(QpField.MAX_RD_ATOMIC, 16)
            .with(QpField.MAX_DEST_RD_ATOMIC, 16)
            .with(QpField.IS_GLOBAL, 1)
            .with(QpField.HOP_LIMIT, 64);

    private final Node root;
    private final List<String> names = new ArrayList<>();
    private final List<Node> nodes = new ArrayList<>();
    private final Map<String, List<Integer>> groups = new LinkedHashMap<>();
    private final List<List<QpName>> peers = new ArrayList<>();
    private final Map<String, Region> regions = new LinkedHashMap<>();
    private final Map<String, Window> windows = new LinkedHashMap<>();
    private final List<Side> sides = new ArrayList<>();
    private long nextAddress = FIRST_ADDRESS;
    private long registered;
    private int mostSges = 2;
    private long mostInline = 32;

    SetupReader(Node root) {
        this.root = root;
        for (Node node : root.get("setup").entries().values()) {
            if (KeyCheck.find(ScenarioKeys.keys(ScenarioKeys.SETUP), node.key()) == null) {
                declare(node);
            }
        }
        for (String name : List.of("a", "b")) {
            if (names.size() < 2 && !groups.containsKey(name)) {
                declare(new Node(name, root.get("setup").line(), 0, null));
            }
        }
        if (names.equals(List.of("b", "a"))) {
            Collections.reverse(names);
            Collections.reverse(nodes);
            groups.putAll(Map.of("a", List.of(0), "b", List.of(1)));
        }
        measure(root.get("ops"));
        measure(root.get("interrupts"));
        connect();
        for (int index = 0; index < names.size(); index++) {
            sides.add(side(index));
        }
    }

    List<Side> sides() {
        return Collections.unmodifiableList(sides);
    }

    boolean spelledOut() {
        return root.get("setup").get("auto_poll").present()
                && nodes.stream()
                        .allMatch(node -> SPELLED_OUT.stream()
                                .allMatch(key -> node.get(key).present()));
    }

    /** The side of that name, or all its copies. */
    List<Integer> group(Node name) {
        return lookUp(groups, name, name.text(), "side");
    }

    Region region(Node name) {
        return lookUp(regions, name, name.text(), "region");
    }

    Window window(Node name) {
        return lookUp(windows, name, name.text(), "window");
    }

    QpName qp(Node name) {
        if (name.is("nobody")) {
            return QpName.NOBODY;
        } else if (Character.isDigit(name.text().charAt(0))) {
            return new QpName(QpName.NO_SIDE, (int) KeyCheck.inRange(name, name.number(), 0, 0xffff_ffffL));
        }
        String[] parts = name.text().split(":", 2);
        int side = lookUp(groups, name, parts[0], "side").getFirst();
        long position = parts.length == 1 ? 0 : new Node(name.key(), name.line(), 0, parts[1]).number();
        if (position < 0 || position >= peers.get(side).size()) {
            throw name.error(
                    names.get(side) + " has " + Words.count(peers.get(side).size(), "QP") + ", counted from 0");
        }
        return new QpName(side, (int) position);
    }

    /** The values under an {@code attrs} key, but for the destination, laid over others. */
    static QpAttributes attributes(QpAttributes base, Node attrs) {
        QpAttributes result = base;
        for (QpField field : QpField.values()) {
            Node given = attrs.get(field.key());
            if (given.present() && field != QpField.DEST_QP_NUM) {
                result = result.with(
                        field,
                        switch (field) {
                            case QP_ACCESS_FLAGS -> given.flags(Access.class, 0);
                            case PATH_MTU -> mtu(given);
                            case CUR_QP_STATE ->
                                given.value() instanceof Long code
                                        ? KeyCheck.inRange(given, code, 0, QpState.ERR.code())
                                        : given.choice(QpState.class, QpState.RESET)
                                                .code();
                            default -> given.number();
                        });
            }
        }
        return result;
    }

    private static int mtu(Node given) {
        List<String> sizes = Mtu.SIZES.stream().map(String::valueOf).toList();
        return Mtu.fitting(given.present() ? Integer.parseInt(given.choice(sizes)) : 1024);
    }

    private static <T> T lookUp(Map<String, T> known, Node place, String name, String what) {
        T found = known.get(name);
        if (found != null) {
            return found;
        }
        for (Map.Entry<String, T> entry : known.entrySet()) {
            if (entry.getKey().equalsIgnoreCase(name)) {
                return entry.getValue();
            }
        }
        String hint = known.isEmpty()
                ? "; the setup has none"
                : known.size() <= 6
                        ? "; the setup has " + Words.list(known.keySet(), "and")
                        : Words.suggestion(name, known.keySet());
        throw place.error("there is no " + what + " named '" + name + "'" + hint);
    }

    private void declare(Node node) {
        String name = node.key();
        if (!name.matches("[A-Za-z][A-Za-z0-9_.-]{0,39}") || name.equalsIgnoreCase("nobody")) {
            throw node.error(
                    "a side's name starts with a letter, has at most 40 letters, digits and _.-, and is not 'nobody'");
        }
        boolean copied = node.get("copies").present();
        var members = new ArrayList<Integer>();
        for (int copy = 1; copy <= node.get("copies").number(1); copy++) {
            if (names.size() == ScenarioKeys.MOST_SIDES) {
                throw node.error(
                        "a scenario may have at most " + Quantities.grouped(ScenarioKeys.MOST_SIDES) + " sides");
            }
            members.add(names.size());
            if (copied) {
                define(groups, name + copy, List.of(names.size()), node);
            }
            names.add(copied ? name + copy : name);
            nodes.add(node);
            peers.add(new ArrayList<>());
        }
        define(groups, name, members, node);
    }

    private static <T> void define(Map<String, T> known, String name, T value, Node place) {
        if (known.put(name, value) != null) {
            throw place.error("the name '" + name + "' is used twice");
        }
    }

    /** Default capacities are small enough for any device, and grow to what the requests need. */
    private void measure(Node node) {
        if (node.isList()) {
            node.items().forEach(this::measure);
        } else if (node.isMap()) {
            List<Node> sges = node.get("sges").items();
            mostSges = Math.max(mostSges, sges.size());
            if (SendFlag.INLINE.in(node.get("flags").flags(SendFlag.class, 0))) {
                List<Node> buffers = sges.isEmpty() ? List.of(node) : sges;
                mostInline = Math.max(
                        mostInline,
                        buffers.stream()
                                .mapToLong(each -> each.get("length").number(OpReader.SEND_LENGTH))
                                .sum());
            }
            measure(node.get("ops"));
            measure(node.get("wrs"));
        }
    }

    /** Each side in turn gets the QPs that it asks for, and its peer one for each of them. */
    private void connect() {
        int last = names.size() - 1;
        int total = 0;
        for (int side = 0; side <= last; side++) {
            Node named = nodes.get(side).get("peer");
            List<Integer> targets = named.present() ? group(named) : List.of(side == last ? 0 : last);
            if (targets.contains(side)) {
                throw named.error("a side cannot be its own peer");
            }
            List<QpName> own = peers.get(side);
            boolean wanted = nodes.get(side).get("qps").present() || named.present();
            long count = nodes.get(side).get("qps").number(wanted ? targets.size() : 1);
            long present = !wanted || !named.present()
                    ? own.size()
                    : own.stream().filter(qp -> targets.contains(qp.side())).count();
            for (long made = present; made < count; made++) {
                int target = targets.get((int) (made % targets.size()));
                own.add(new QpName(target, peers.get(target).size()));
                peers.get(target).add(new QpName(side, own.size() - 1));
                total += 2;
                if (total > ScenarioKeys.MOST_QPS) {
                    throw nodes.get(side)
                            .error("a scenario may have at most " + Quantities.grouped(ScenarioKeys.MOST_QPS)
                                    + " QPs, counting both ends");
                }
            }
        }
    }

    private Side side(int index) {
        Node node = nodes.get(index);
        Node peerAttrs = nodes.get(peers.get(index).getFirst().side()).get("attrs");
        QpAttributes defaults = DEFAULTS.with(
                        QpField.SQ_PSN, peerAttrs.get("rq_psn").number(100L * (index + 1)))
                .with(QpField.PATH_MTU, mtu(peerAttrs.get("path_mtu")));
        Node destination = node.get("attrs").get("dest_qp_num");
        Node cap = node.get("cap");
        Node srq = node.get("srq");
        Node receiveCq = node.get("recv_cq");
        // Thousands of QPs get short queues, and CQs that hold a completion from each.
        int qps = peers.get(index).size();
        long depth = qps > 1024 ? 15 : 255;
        long entries = Math.clamp(2L * qps - 1, 1023, 32_767);
        var ownWindows = new ArrayList<Window>();
        List<Region> ownRegions = regions(index);
        for (Node name : node.get("mws").items()) {
            ownWindows.add(new Window(regions.size() + windows.size(), index, copyName(index, name.text())));
            define(windows, ownWindows.getLast().name(), ownWindows.getLast(), name);
        }
        return new Side(
                index,
                names.get(index),
                node,
                node.get("state").choice(QpState.class, QpState.RTS),
                attributes(defaults, node.get("attrs")),
                destination.present() ? qp(destination) : null,
                new QpCapacity(
                        (int) cap.get("max_send_wr").number(depth),
                        (int) cap.get("max_recv_wr").number(depth),
                        (int) cap.get("max_send_sge").number(mostSges),
                        (int) cap.get("max_recv_sge").number(mostSges),
                        (int) cap.get("max_inline_data").number(Math.min(mostInline, 512))),
                node.get("sq_sig_all").flag(false),
                (int) node.get("send_cq").number(entries),
                receiveCq.is("shared")
                        ? Side.SHARED
                        : (int) KeyCheck.inRange(receiveCq, receiveCq.number(entries), 0, Integer.MAX_VALUE),
                srq.present()
                        ? new Side.Srq((int) srq.get("max_wr").number(255), (int)
                                srq.get("max_sge").number(mostSges))
                        : null,
                ownRegions,
                List.copyOf(ownWindows),
                List.copyOf(peers.get(index)));
    }

    private List<Region> regions(int side) {
        Node node = nodes.get(side);
        int access = REMOTE_ACCESS
                | Access.LOCAL_WRITE.bit()
                | (node.get("mws").items().isEmpty() ? 0 : Access.MW_BIND.bit());
        var own = new ArrayList<Region>();
        for (Node mr :
                node.get("mrs").present() ? node.get("mrs").items() : List.of(new Node("mrs", node.line(), 0, null))) {
            int length = (int) mr.get("length").number(1 << 20);
            String plain = names.get(side) + (node.get("copies").present() ? "." : "") + own.size();
            var region = new Region(
                    regions.size() + windows.size(),
                    side,
                    mr.get("name").present() ? copyName(side, mr.get("name").text()) : plain,
                    mr.line(),
                    mr.get("addr").number(nextAddress),
                    length,
                    mr.get("access").flags(Access.class, access),
                    (int) (mr.get("fill").number(1 + 100L * side + 10L * own.size()) % Verbs.PATTERN),
                    mr.get("other_pd").flag(false));
            registered += length;
            if (registered > (long) MOST_GIB << 30) {
                throw mr.error("a scenario's regions may have at most " + MOST_GIB + " GiB in all");
            }
            nextAddress = Math.max(nextAddress, Math.ceilDiv(region.address() + length + 1, SPACING) * SPACING);
            define(regions, region.name(), region, mr);
            own.add(region);
        }
        return List.copyOf(own);
    }

    /** Copies of a side would otherwise give one name to many things. */
    private String copyName(int side, String name) {
        return nodes.get(side).get("copies").present() ? names.get(side) + "." + name : name;
    }
}
