package dev.verbscope.backends.sim;

import dev.verbscope.backends.sim.core.Part;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.backends.sim.fabric.Fabric;
import dev.verbscope.backends.sim.transport.Cq;
import dev.verbscope.backends.sim.transport.Qp;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.verbs.QpState;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A run in a few numbers.
 *
 * @param lost packets that never reached their device
 * @param failed completions with an error status
 * @param unfinished requests that are still in send queues
 * @param states for each side by name, how many of its QPs are in each state
 */
public record Totals(
        long nanoseconds,
        long packets,
        long lost,
        long sentAgain,
        long completions,
        long failed,
        long unfinished,
        Map<String, Map<QpState, Integer>> states) {
    static Totals of(World world, Scenario scenario) {
        long sentAgain = 0;
        long completions = 0;
        long failed = 0;
        long unfinished = 0;
        var states = new LinkedHashMap<String, Map<QpState, Integer>>();
        for (int handle = 0; handle < world.size(); handle++) {
            Part part = world.read(handle, Part.class);
            if (part instanceof Cq cq) {
                completions += cq.queue().tail();
                failed += cq.failures();
            } else if (part instanceof Qp qp) {
                sentAgain += qp.wire.packetsSentAgain();
                if (!qp.gone()) {
                    unfinished += qp.sendQueue.size();
                    states.computeIfAbsent(scenario.sides().get(qp.side()).name(), _ -> new EnumMap<>(QpState.class))
                            .merge(qp.state(), 1, Integer::sum);
                }
            }
        }
        Fabric fabric = world.read(Fabric.HANDLE, Fabric.class);
        return new Totals(
                world.now(), fabric.sent(), fabric.lost(), sentAgain, completions, failed, unfinished, states);
    }

    /** "9 packets (1 lost, 3 sent again) and 2 completions in 12.8 µs". */
    public String traffic() {
        var troubles = new ArrayList<String>();
        if (lost > 0) {
            troubles.add(Quantities.grouped(lost) + " lost");
        }
        if (sentAgain > 0) {
            troubles.add(Quantities.grouped(sentAgain) + " sent again");
        }
        return Words.count(packets, "packet") + (troubles.isEmpty() ? "" : " (" + String.join(", ", troubles) + ")")
                + " and " + Words.count(completions, "completion")
                + (failed == 0 ? "" : " (" + Quantities.grouped(failed) + " failed)")
                + " in " + Quantities.duration(nanoseconds);
    }

    /** "a in RTS, b in ERR" for a few QPs, and "128 QPs in RTS" for many. */
    public String endStates() {
        var all = new EnumMap<QpState, Integer>(QpState.class);
        var each = new ArrayList<String>();
        states.forEach((side, counts) -> counts.forEach((state, count) -> {
            all.merge(state, count, Integer::sum);
            each.add(side + " in " + state);
        }));
        int qps = all.values().stream().mapToInt(Integer::intValue).sum();
        return qps == states.size() && qps <= 4
                ? String.join(", ", each)
                : all.entrySet().stream()
                        .map(entry -> Words.count(entry.getValue(), "QP") + " in " + entry.getKey())
                        .collect(Collectors.joining(", "));
    }
}
