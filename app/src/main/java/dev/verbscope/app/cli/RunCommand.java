package dev.verbscope.app.cli;

import dev.verbscope.app.cli.Terminal.Style;
import dev.verbscope.app.open.Input;
import dev.verbscope.backends.live.device.DeviceRun;
import dev.verbscope.backends.sim.Engine;
import dev.verbscope.backends.sim.PacketCapture;
import dev.verbscope.backends.sim.Simulation;
import dev.verbscope.backends.sim.Totals;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.SafeFiles;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.diagnose.explain.Diagnosis;
import dev.verbscope.model.scenario.Observed;
import dev.verbscope.model.scenario.Observed.Difference;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.recording.Recordings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Plays scenarios, and reports, checks or saves what happened. */
@Command(
        description =
                "Play scenarios on a simulated engine or on real devices. Prints a short summary and the findings.")
final class RunCommand extends Subcommand {
    private static final int MOST_DIFFERENCES = 10;

    @Parameters(arity = "1..*", paramLabel = "FILE", description = "Scenarios in YAML or JSON; - reads standard input.")
    private List<String> files = new ArrayList<>();

    @Option(
            names = "--engine",
            paramLabel = "NAME",
            description = "spec, rxe, irdma or efa; by default the scenario's, or efa for SRD, or rxe.")
    private @Nullable String engine;

    @Option(
            names = "--device",
            split = ",",
            paramLabel = "DEV",
            description = "Play on these real devices, one for each side in turn: DEV, DEV:PORT or DEV:PORT:GID_INDEX.")
    private List<String> devices = new ArrayList<>();

    @Option(names = "--check", description = "Compare with the file's 'observed'; the exit status is 1 if they differ.")
    private boolean check;

    @Option(names = "--json", description = "Print what was observed, as one JSON document for each file.")
    private boolean json;

    @Option(names = "--pcap", paramLabel = "OUT", description = "Write the packets as a RoCEv2 capture.")
    private @Nullable Path pcap;

    @Option(names = "--record", paramLabel = "OUT", description = "Write a recording, which opens in the workbench.")
    private @Nullable Path record;

    @Override
    public Integer call() throws IOException {
        if (engine != null) {
            Engine.named(engine, 0);
        }
        for (Path out : Stream.of(pcap, record).filter(Objects::nonNull).toList()) {
            if (files.size() > 1) {
                throw new InputException("--pcap and --record take one scenario at a time");
            } else if (isStandardOutput(out)) {
                throw new InputException("--pcap and --record need a file to write; standard output has the report");
            }
            refuseToOverwrite(files.getFirst(), out);
        }
        if (pcap != null
                && record != null
                && pcap.toAbsolutePath()
                        .normalize()
                        .equals(record.toAbsolutePath().normalize())) {
            throw new InputException("--pcap and --record need different files");
        }
        if (devices.isEmpty()) {
            return forEachFile(files, this::simulate);
        } else if (engine != null || pcap != null) {
            throw new InputException("--device goes with neither --engine nor --pcap; tcpdump captures real packets");
        }
        var hardware = new DeviceRun(devices);
        return forEachFile(files, file -> play(file, hardware));
    }

    private int play(String file, DeviceRun hardware) {
        Input input = Input.of(file, terminal().in());
        Scenario scenario = Scenario.parse(input.text(Scenario.LARGEST));
        try (Timeline run = hardware.play(input.name(), scenario, record != null || !(json || check))) {
            terminal().await(run);
            DeviceRun.Outcome outcome = run.ability(DeviceRun.Outcome.class).orElse(null);
            if (outcome == null) {
                save(run);
                return BAD_INPUT;
            }
            return report(run, outcome.summary(), outcome.observed(), check ? outcome.check(scenario) : List.of());
        }
    }

    private int simulate(String file) {
        Input input = Input.of(file, terminal().in());
        try (Simulation simulation = Simulation.start(input.name(), input.text(Scenario.LARGEST), engine)) {
            if (pcap != null) {
                PacketCapture.check(simulation);
            }
            Map<String, Object> observed = json || check ? simulation.observe() : Map.of();
            List<Difference> differences =
                    check ? Observed.check(simulation.scenario(), observed, Set.of()) : List.of();
            terminal().await(simulation);
            if (pcap != null) {
                Progress progress = terminal().progress(pcap.toString());
                SafeFiles.save(pcap, out -> PacketCapture.write(simulation, out, progress));
            }
            Totals totals = simulation.totals();
            String left = totals.unfinished() == 0
                    ? ""
                    : "; " + Words.count(totals.unfinished(), "send request") + " left unfinished";
            return report(simulation, totals.traffic() + "; " + totals.endStates() + left, observed, differences);
        }
    }

    private void save(Timeline run) {
        if (record != null) {
            Recordings.save(run, record, terminal().progress(record.toString()));
        }
    }

    private int report(Timeline run, String summary, Map<String, Object> observed, List<Difference> differences) {
        save(run);
        String title = run.source().title() + " on " + run.source().detail();
        if (json) {
            terminal().json(out -> Observed.write(out, observed));
            if (!differences.isEmpty()) {
                terminal()
                        .warn(Stream.concat(Stream.of(title + " " + verdict(differences)), listed(differences))
                                .toList());
            }
        } else if (check) {
            terminal().print(Style.BOLD, title).line(" " + verdict(differences));
            listed(differences).forEach(terminal()::line);
        } else {
            terminal().print(Style.BOLD, title).line(": " + summary);
            FindingsReport.print(
                    terminal(), Diagnosis.of(run, terminal().progress(title)).findings());
        }
        return differences.isEmpty() ? DONE : DIFFERENT;
    }

    private String verdict(List<Difference> differences) {
        if (differences.isEmpty()) {
            return "agrees with what was observed"
                    + (devices.isEmpty() ? "" : " in completions, final states and memory");
        }
        return "differs from what was observed in " + Words.count(differences.size(), "place") + ":";
    }

    private static Stream<String> listed(List<Difference> differences) {
        int more = differences.size() - MOST_DIFFERENCES;
        return Stream.concat(
                differences.stream().limit(MOST_DIFFERENCES).map(each -> "  " + each),
                more > 0 ? Stream.of("  and " + Quantities.grouped(more) + " more") : Stream.empty());
    }
}
