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
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Says in words what a listing or a host shows, with the things in it that only look wrong. */
public final class InventoryRule implements Rule {
    private static final int MOST_DEVICES = 16;

    @Override
    public void check(Inquiry inquiry) {
        Origin origin = inquiry.timeline().source().origin();
        boolean run = !inquiry.timeline().source().script().isEmpty();
        if (run || (origin != Origin.LIVE && origin != Origin.TEXT)) {
            return;
        }
        List<ObjectState> devices = inquiry.all(ObjectKind.DEVICE).stream()
                .filter(device -> listed(inquiry, device))
                .toList();
        if (devices.isEmpty()) {
            return;
        }
        var finding =
                Finding.of("host.contents", Severity.INFO, "It shows " + Words.count(devices.size(), "RDMA device"));
        var remarks = new ArrayList<String>();
        for (ObjectState device : devices.subList(0, Math.min(devices.size(), MOST_DEVICES))) {
            String text = String.join(", ", describe(inquiry, device, remarks));
            finding.fact(device.id().label() + ": " + text + ".").evidence(Evidence.of(device.id(), "", text));
        }
        remarks.stream().distinct().forEach(finding::fact);
        inquiry.report(finding);
    }

    /** A log's messages name devices too, but tell nothing about them. */
    private static boolean listed(Inquiry inquiry, ObjectState device) {
        return !device.counters().isEmpty()
                || device.attributes().get("node_guid") != null
                || inquiry.latest().children(device.id()).stream()
                        .flatMap(id -> inquiry.latest().object(id).stream())
                        .anyMatch(child -> !child.counters().isEmpty()
                                || !Gathered.state(child).isEmpty());
    }

    private static List<String> describe(Inquiry inquiry, ObjectState device, List<String> remarks) {
        Values known = device.attributes();
        var parts = new ArrayList<String>();
        String driver = Adapters.driver(inquiry, device.id());
        if (!driver.isEmpty()) {
            boolean told = known.get(Keys.DRIVER) instanceof Value.Text;
            parts.add("driver " + driver + (told ? "" : " (to judge by the names)"));
        }
        Adapters.part(known).ifPresent(parts::add);
        known.text("transport").ifPresent(transport -> parts.add("transport " + transport));
        var kinds = new TreeMap<String, Long>();
        for (ObjectId id : inquiry.latest().children(device.id())) {
            ObjectState child = inquiry.latest().object(id).orElseThrow();
            String state = Gathered.state(child);
            if (id.kind() == ObjectKind.PORT && !state.isEmpty()) {
                parts.add("port " + id.name() + " " + state
                        + child.attributes()
                                .text("link_layer")
                                .map(link -> " on " + link)
                                .orElse(""));
            } else if (id.kind() == ObjectKind.QP && !state.isEmpty()) {
                kinds.merge(child.attributes().text(Keys.TYPE).orElse("") + " in " + state, 1L, Long::sum);
                remark(child, driver, remarks);
            }
        }
        for (Map.Entry<String, Long> kind : kinds.entrySet()) {
            parts.add(Words.count(kind.getValue(), "QP") + " of type " + kind.getKey());
        }
        if (parts.isEmpty() || !device.counters().isEmpty()) {
            parts.add(
                    device.counters().isEmpty()
                            ? "counters"
                            : Words.count(device.counters().size(), "counter"));
        }
        return parts;
    }

    private static void remark(ObjectState qp, String driver, List<String> remarks) {
        if (driver.equals("efa") && qp.attributes().get(Keys.TYPE) instanceof Value.Inferred) {
            remarks.add("The type that rdma prints as UNKNOWN is the driver's own, which on EFA is SRD.");
        }
        if (driver.equals("efa") && qp.attributes().number(Keys.QPN).orElse(2) < 2) {
            remarks.add("On EFA, QP numbers 0 and 1 are ordinary QPs.");
        }
        if (Gathered.state(qp).equals("RTR")) {
            remarks.add("A QP that only receives may stay in RTR; it must reach RTS to send.");
        }
    }
}
