package dev.verbscope.backends.live.device;

import dev.verbscope.backends.live.ibverbs.Endpoint;
import dev.verbscope.backends.live.sysfs.Sysfs;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.scenario.Action;
import dev.verbscope.model.scenario.Observed;
import dev.verbscope.model.scenario.Op;
import dev.verbscope.model.scenario.Player;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.verbs.VerbsException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Plays scenarios through libibverbs, on QPs of our own. Everything is freed when a run ends, however it ends. */
public final class DeviceRun {
    /**
     * The ability of a run's timeline to say what was observed, once it has ended.
     *
     * @param readdressed the same, but as though the sides had their simulated addresses, which stored GRHs hold
     */
    public record Outcome(Map<String, Object> observed, Map<String, Object> readdressed) {
        /** How the completions, final states, sizes and memory differ from the scenario's own {@code observed}. */
        public List<Observed.Difference> check(Scenario scenario) {
            return Observed.check(scenario, readdressed, NOT_COMPARABLE);
        }

        /** "3 completions; a RTS, b ERR". */
        public String summary() {
            long completions = part("completions").values().stream()
                    .mapToLong(cq -> ((List<?>) cq).size())
                    .sum();
            var states = new StringJoiner(", ");
            part("final").entrySet().stream()
                    .limit(QPS_NAMED)
                    .forEach(qp -> states.add(qp.getKey() + " " + ((Map<?, ?>) qp.getValue()).get("state")));
            return Words.count(completions, "completion") + "; " + states
                    + (part("final").size() > QPS_NAMED ? " and others" : "");
        }

        private Map<?, ?> part(String key) {
            return (Map<?, ?>) observed.getOrDefault(key, Map.of());
        }
    }

    /** The keys of {@code observed} that depend on seeing packets, on when things happen, or on other traffic. */
    private static final Set<String> NOT_COMPARABLE =
            Set.of("packets", "after_packet", "op", "counters", "results", "events", "state_changes");

    private static final int QPS_NAMED = 4;
    private static final List<String> NOTES = List.of(
            "Played on real devices, whose packets cannot be seen. A completion, a state or a write to memory is timed when it was noticed, not when it happened.",
            "Counters are the whole port's, counted from the start of the run, and include any other traffic on it.");

    private final List<String> names;
    private List<Endpoint> endpoints = List.of();

    /** Each name is DEVICE, DEVICE:PORT or DEVICE:PORT:GID_INDEX; a scenario's sides take them in turn. */
    public DeviceRun(List<String> names) {
        this.names = List.copyOf(names);
    }

    /**
     * Starts a run in the background.
     *
     * @param told whether the timeline gets events, which slows the run; its {@link Outcome} is there either way, unless
     *     a device is removed, which leaves the timeline partial
     * @throws InputException before anything is opened, if the scenario needs our fabric or a device will not do
     */
    public Timeline play(String title, Scenario scenario, boolean told) {
        refuseFabric(scenario);
        endpoints = endpoints.isEmpty() ? Endpoints.choose(names, new Sysfs(Sysfs.KERNELS)) : endpoints;
        List<Endpoint> chosen = endpoints;
        String detail = chosen.stream().map(Endpoint::device).distinct().collect(Collectors.joining(", "));
        var journal = new Journal(new Source(title, Origin.LIVE, detail)
                .withScript(scenario.text())
                .withNotes(NOTES));
        journal.start(progress -> {
            try (var rig = new DeviceRig(scenario, told ? new Story(journal) : null, progress)) {
                try {
                    rig.open(chosen);
                    journal.addAbility(playOn(rig, scenario, progress));
                    return Status.DONE;
                } catch (VerbsException | InputException e) {
                    List<String> removed = rig.tellRemovals();
                    if (!removed.isEmpty()) {
                        return Status.partial("The run ended early, since " + Words.list(removed, "and")
                                + (removed.size() == 1 ? " was" : " were") + " removed.");
                    }
                    throw e instanceof VerbsException refusal
                            ? new InputException("", 0, "the device failed: " + refusal.reason(), e)
                            : e;
                }
            }
        });
        return journal;
    }

    private static Outcome playOn(DeviceRig rig, Scenario scenario, Progress progress) {
        var player = new Player(scenario, rig, true);
        while (player.step()) {
            progress.advance(player.operationsDone(), 0);
        }
        Map<String, Object> observed = player.observed();
        rig.readdressStoredHeaders();
        return new Outcome(observed, scenario.qpType().datagram() ? player.observed() : observed);
    }

    private static void refuseFabric(Scenario scenario) {
        for (String key : List.of("link", "switch")) {
            if (scenario.setup().get(key).present()) {
                throw scenario.setup()
                        .get(key)
                        .error("'" + key + "' describes a simulated network, which real devices do not use");
            }
        }
        refuseFabric(scenario.ops());
        refuseFabric(scenario.interrupts().stream().map(Scenario.Interrupt::op).toList());
    }

    private static void refuseFabric(List<Op> ops) {
        for (Op op : ops) {
            switch (op.action()) {
                case Action.Repeat repeat -> refuseFabric(repeat.ops());
                case Action.Carry _, Action.Single _, Action.Reorder _ ->
                    throw op.node()
                            .error(op.name() + " needs a simulated engine: the packets of real devices cannot be held");
                case Action.ForEngine _ -> throw op.node().error(op.name() + " needs a simulated engine");
                default -> {}
            }
        }
    }
}
