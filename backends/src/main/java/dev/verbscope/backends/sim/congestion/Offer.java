package dev.verbscope.backends.sim.congestion;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.scenario.Node;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.scenario.Side;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.verbs.Errno;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.VerbsException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The algorithms that one side's device offers, those that its QPs ask for, and how hns's ABI would say both. */
public final class Offer {
    private static final String NOTE = "As hns would write it. Only what concerns congestion control is modelled.";

    final Dcqcn.Tuning tuning;

    private final Scenario scenario;
    private final Side side;
    private final Set<Algorithm> offered = EnumSet.allOf(Algorithm.class);
    private final boolean openEuler;
    /** Whether the scenario speaks of congestion control at all. */
    private final boolean wanted;

    public Offer(Scenario scenario, Side side) {
        this.scenario = scenario;
        this.side = side;
        tuning = Dcqcn.Tuning.of(scenario.setup().get("dcqcn"));
        Node listed = scenario.deviceSetting(side, "congestion");
        if (listed.present()) {
            offered.clear();
            listed.names().forEach(each -> offered.add(each.choice(Algorithm.class, Algorithm.DCQCN)));
        }
        openEuler = scenario.deviceSetting(side, "hns_abi").is("openeuler");
        wanted = listed.present() || asked(0).present();
    }

    /**
     * The control for the side's QP at a position, or null if it asks for none.
     *
     * @throws VerbsException where hns's set_congest_type would refuse
     */
    public @Nullable Control choose(int position, QpType type) {
        Node asked = asked(position);
        if (!asked.present() || asked.is("none")) {
            return null;
        }
        Algorithm algorithm = asked.choice(Algorithm.class, Algorithm.DCQCN);
        if (type == QpType.SRD) {
            throw new VerbsException(Errno.EOPNOTSUPP, "SRD has congestion control of its own, which is not public");
        } else if (!offered.contains(algorithm)) {
            String has = offered.isEmpty() ? "none" : Words.list(offered, "and");
            throw new VerbsException(Errno.EOPNOTSUPP, "the device does not offer " + algorithm + "; it has " + has);
        } else if (type == QpType.UD && algorithm != Algorithm.DCQCN) {
            throw new VerbsException(Errno.EOPNOTSUPP, "a UD QP can only have DCQCN, not " + algorithm);
        } else if (type == QpType.UC && algorithm.windowed()) {
            throw new VerbsException(Errno.EOPNOTSUPP, algorithm + " needs acknowledgements, and UC has none");
        }
        return new Control(this, algorithm);
    }

    /** A side that says nothing takes the choice of the QP at the other end, or else the setup's. */
    private Node asked(int position) {
        Node own = side.node().get("congestion");
        if (own.present()) {
            return nth(own, position);
        } else if (position < side.peers().size()) {
            Side.QpName peer = side.peers().get(position);
            Node other = scenario.sides().get(peer.side()).node().get("congestion");
            if (other.present()) {
                return nth(other, peer.qp());
            }
        }
        return scenario.setup().get("congestion");
    }

    private static Node nth(Node choice, int position) {
        List<Node> items = choice.names();
        return items.isEmpty() ? Node.ABSENT : items.get(position % items.size());
    }

    /** Adds to a device's description what it offers. */
    public ObjectState describe(ObjectState device) {
        if (!wanted) {
            return device;
        }
        Layout layout = layout("alloc_ucontext_resp");
        var bytes = new byte[layout.size()];
        layout.bits("congest_type")
                .set(
                        bytes,
                        0,
                        offered.stream().mapToInt(each -> 1 << each.index).sum());
        int at = layout.bits("congest_type").offset();
        Value names = Value.text(offered.isEmpty() ? "none" : Words.list(offered, "and"));
        return with(
                device.withAttributes(device.attributes().with("congestion", names)),
                "hns context response",
                layout,
                bytes,
                at,
                at + 1);
    }

    /** Adds to a QP's description the request that made it. */
    ObjectState withRequest(ObjectState qp, Algorithm algorithm) {
        Layout layout = layout("create_qp");
        var bytes = new byte[layout.size()];

        layout.bits("comp_mask.congest_type").set(bytes, 0, 1);
        if (openEuler) {
            layout.bits("congest_type_flags").set(bytes, 0, 1 << algorithm.index);
        } else {
            layout.bits("cong_type_flags").set(bytes, 0, algorithm.index);
        }
        return with(
                qp,
                "hns create request",
                layout,
                bytes,
                layout.bits("comp_mask").offset(),
                bytes.length);
    }

    private Layout layout(String name) {
        return Catalog.builtIn("hns.abi." + name + (openEuler ? "@openeuler" : ""));
    }

    /** The bytes outside a range are shown as missing, and not as zero. */
    private static ObjectState with(ObjectState object, String name, Layout layout, byte[] bytes, int from, int to) {
        var missing = new BitSet();
        missing.set(0, bytes.length);
        missing.clear(from, to);
        var structures = new ArrayList<>(object.structures());
        structures.add(new Structure(name, layout.id(), Bytes.of(bytes).withMissing(missing), false, List.of(), NOTE));
        return object.withStructures(structures);
    }
}
