package dev.verbscope.model.diagnose.state;

import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.diagnose.Inquiry;
import dev.verbscope.model.diagnose.Rule;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Severity;
import java.util.List;

/** A port that cannot carry traffic. */
public final class PortRule implements Rule {
    @Override
    public void check(Inquiry inquiry) {
        List<ObjectState> ports = inquiry.all(ObjectKind.PORT);
        List<ObjectState> down = in(ports, "DOWN");
        if (!down.isEmpty()) {
            var finding = begin("port.down", down, "down")
                    .fact("A port in IBV_PORT_DOWN has no link, and nothing can be sent or received through it.");
            List<ObjectState> active = in(ports, "ACTIVE");
            if (!active.isEmpty() && down.getFirst().equals(ports.getFirst())) {
                ObjectId other = active.getFirst().id();
                finding.fact(
                                "It is listed first, and most programs take the first device and port unless told otherwise.")
                        .next("Name one that is active, such as " + Gathered.name(other) + ": -d and -i in perftest.");
            }
            if (down.stream().anyMatch(port -> linkLayer(port).equals("Ethernet"))) {
                finding.cause("Its network interface is not up.")
                        .next("Find the interface with rdma link, and look at it with ip link and ethtool.");
            }
            inquiry.report(finding.cause("No cable is connected, or the switch's port is disabled.")
                    .next("If this port is not meant to be used, nothing is wrong."));
        }
        List<ObjectState> waiting = in(ports, "INIT", "ARMED");
        if (!waiting.isEmpty()) {
            inquiry.report(begin("port.not-active", waiting, "not active")
                    .fact("The link is up, but no subnet manager has activated the port.")
                    .cause("No subnet manager runs on this fabric.")
                    .next("Ask for one with sminfo, and start opensm or the switch's own."));
        }
    }

    private static Finding.Builder begin(String id, List<ObjectState> ports, String what) {
        return Finding.of(id, Severity.WARNING, Gathered.are(ports, "port") + " " + what)
                .evidence(Gathered.evidence(
                        ports,
                        Keys.STATE,
                        port -> "state PORT_" + Gathered.state(port)
                                + port.attributes()
                                        .text("phys_state")
                                        .map(state -> ", physically " + state)
                                        .orElse("")));
    }

    private static List<ObjectState> in(List<ObjectState> ports, String... states) {
        return ports.stream()
                .filter(port -> List.of(states).contains(Gathered.state(port)))
                .toList();
    }

    private static String linkLayer(ObjectState port) {
        return port.attributes().text("link_layer").orElse("Ethernet");
    }
}
