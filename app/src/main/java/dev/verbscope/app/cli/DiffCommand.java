package dev.verbscope.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Sources;
import dev.verbscope.backends.capture.dump.Dump;
import dev.verbscope.backends.capture.tool.Listings;
import dev.verbscope.backends.sim.Simulation;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.scenario.Observed;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.recording.Recordings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Compares two things of one sort, and exits with 1 if they differ. */
@Command(description = "Compare two dumps, two snapshots or two runs, field by field.")
final class DiffCommand extends Subcommand {
    private static final int MOST_DUMPS = 100_000;
    private static final Pattern SNAPSHOT = Pattern.compile("\\A\\ufeff?\\s*\\{.*?\"devices\"\\s*:", Pattern.DOTALL);
    private static final Pattern RUN = Pattern.compile(
            "\\A\\ufeff?\\s*\\{\\s*\"(?:results|packets|completions|events|final|created|counters|memory|state_changes)\"\\s*:");

    /** {@code sort} is what it is in words, and {@code notes} what a reader must know to trust the comparison. */
    private record Side(
            String sort,
            String title,
            List<Dump> dumps,
            Map<String, Object> document,
            List<String> notes,
            Optional<RunOutcome> run) {
        Side(String sort, String title, Map<String, Object> document, Optional<RunOutcome> run) {
            this(sort, title, List.of(), document, List.of(), run);
        }

        /** This run as it compares with one on a real device. */
        Side outcome() {
            RunOutcome outcome = run.orElseThrow();
            return new Side(
                    sort, title, dumps, outcome.document(), outcome.onDevice() ? List.of(RunOutcome.NOTE) : notes, run);
        }
    }

    @Parameters(
            arity = "1..2",
            paramLabel = "FILE",
            description = "Two dumps, snapshots, listings, captures, recordings, scenarios or outputs of"
                    + " run --json; or one file that holds two dumps.")
    private List<String> files = new ArrayList<>();

    @Option(
            names = "--layout",
            paramLabel = "ID[,ID]",
            hideParamSyntax = true,
            split = ",",
            description = "The layout of both dumps, or of each.")
    private List<String> layouts = new ArrayList<>();

    @Option(
            names = "--line",
            paramLabel = "A,B",
            hideParamSyntax = true,
            split = ",",
            description = "The lines on which the two dumps start.")
    private List<Long> lines = new ArrayList<>();

    @Option(
            names = "--engine",
            paramLabel = "NAME[,NAME]",
            hideParamSyntax = true,
            split = ",",
            description = "The engine of both scenarios, or of each.")
    private List<String> engines = new ArrayList<>();

    @Option(names = "--json", description = "Print one JSON document on one line.")
    private boolean json;

    @Mixin
    private DumpOptions options = new DumpOptions();

    private boolean simulated;

    @Override
    public Integer call() {
        if (files.size() > 2) {
            throw new InputException("diff compares two files, not " + files.size());
        } else if (layouts.size() > 2 || lines.size() > 2 || engines.size() > 2) {
            throw new InputException("--layout, --line and --engine take one value for both sides, or one for each");
        }
        boolean twoReadings = files.size() == 2 || layouts.size() == 2 || engines.size() == 2;
        if (twoReadings && files.stream().allMatch("-"::equals)) {
            throw new InputException("standard input can be read only once; save it to a file");
        }
        List<Side> sides = twoReadings ? List.of(side(0), side(1)) : halves(side(-1));
        boolean hardware = sides.stream().allMatch(side -> side.run().isPresent())
                && sides.stream().anyMatch(side -> side.run().orElseThrow().onDevice());
        Side a = hardware ? sides.get(0).outcome() : sides.get(0);
        Side b = hardware ? sides.get(1).outcome() : sides.get(1);
        if (!a.sort().equals(b.sort())) {
            throw new InputException("cannot compare " + a.sort() + " (" + files.getFirst() + ") with " + b.sort()
                    + " (" + files.getLast() + ")");
        }
        if (!engines.isEmpty() && !simulated) {
            throw new InputException("--engine is for scenarios, and neither file is one");
        } else if (a.dumps().isEmpty() && !(lines.isEmpty() && layouts.isEmpty())) {
            throw new InputException("--line and --layout are for dumps, and each file is " + a.sort());
        }
        List<Observed.Difference> differences = !a.dumps().isEmpty()
                ? DumpDiff.between(a.dumps(), b.dumps())
                : a.run().isPresent()
                        ? Observed.between(a.document(), b.document())
                        : Observed.between(a.document(), b.document(), Set.of());
        if (json) {
            printJson(a, b, differences);
        } else {
            print(a, b, differences);
        }
        return differences.isEmpty() ? DONE : DIFFERENT;
    }

    private static <T> @Nullable T of(int side, List<T> values) {
        return values.isEmpty() ? null : side <= 0 ? values.getFirst() : values.getLast();
    }

    /** {@code index} is 0 or 1, or -1 for one file that holds both sides. */
    private Side side(int index) {
        try (Input input = Input.of(
                index <= 0 ? files.getFirst() : files.getLast(), terminal().in())) {
            String head = new String(input.head(Input.HEAD), UTF_8);
            // A recording of a run holds its scenario's text.
            if (Scenario.resembles(head) && !Recordings.recognises(input.head(Recordings.SIGNATURE_BYTES))) {
                return run(input, of(index, engines));
            } else if (SNAPSHOT.matcher(head).find()) {
                return new Side(
                        "a snapshot's JSON", input.name(), StateMaps.keyed(StateMaps.read(input)), Optional.empty());
            } else if (RUN.matcher(head).find()) {
                Map<String, Object> observed = StateMaps.read(input);
                return new Side("a run", input.name(), observed, Optional.of(RunOutcome.of(observed)));
            } else if (Sources.isLog(input) && !Listings.mostOf(head)) {
                return dumps(input, index);
            }
            try (Timeline timeline = Sources.open(input)) {
                return state(input.name(), timeline);
            }
        }
    }

    private Side state(String title, Timeline timeline) {
        var _ = terminal().await(timeline);
        return new Side("a state", title, StateMaps.of(timeline.stateAt(timeline.end())), RunOutcome.of(timeline));
    }

    private Side run(Input input, @Nullable String engine) {
        simulated = true;
        try (Simulation simulation = Simulation.start(input.name(), input.text(Scenario.LARGEST), engine)) {
            if (files.stream().anyMatch(Sources::isRecording)) {
                return state(input.name() + " on " + simulation.source().detail(), simulation);
            }
            Map<String, Object> observed = simulation.observe();
            var _ = terminal().await(simulation);
            return new Side(
                    "a run",
                    input.name() + " on " + simulation.source().detail(),
                    observed,
                    Optional.of(RunOutcome.of(observed)));
        }
    }

    private Side dumps(Input input, int index) {
        Long line = of(index, lines);
        var dumps = new ArrayList<Dump>();
        DumpOptions.read(input, options.wishes(of(index, layouts), terminal()), terminal(), dump -> {
            if (line == null || (index < 0 ? lines.contains(dump.line()) : dump.line() == line)) {
                dumps.add(dump);
            }
            if (dumps.size() > MOST_DUMPS) {
                throw new InputException(
                        "holds more than " + Quantities.grouped(MOST_DUMPS) + " dumps; choose one with --line");
            }
        });
        if (dumps.isEmpty()) {
            throw new InputException(
                    input.name(), "no hex dump " + (line == null ? "was found" : "starts on line " + line));
        }
        return dumpSide(input.name(), dumps);
    }

    private static Side dumpSide(String file, List<Dump> dumps) {
        Structure first = dumps.getFirst().structure();
        String layout = first.layout() == null ? "no layout" : first.layout() + (first.guessed() ? ", a guess" : "");
        String title = dumps.size() == 1
                ? file + ":" + dumps.getFirst().line() + " (" + layout + ")"
                : file + ", " + DumpDiff.described(dumps);
        List<String> notes = dumps.stream()
                .map(dump -> dump.structure().note())
                .filter(note -> !note.isEmpty())
                .distinct()
                .toList();
        return new Side("a dump", title, dumps, Map.of(), notes, Optional.empty());
    }

    private List<Side> halves(Side both) {
        List<Dump> dumps = both.dumps();
        if (dumps.size() != 2) {
            throw new InputException(
                    files.getFirst(),
                    dumps.isEmpty()
                            ? "there is nothing to compare it with; give a second file"
                            : "holds " + DumpDiff.described(dumps)
                                    + "; give a second file, or choose two with --line A,B");
        }
        List<Dump> ordered = lines.size() == 2 && lines.getFirst() > lines.getLast() ? dumps.reversed() : dumps;
        return ordered.stream()
                .map(dump -> dumpSide(files.getFirst(), List.of(dump)))
                .toList();
    }

    private void print(Side a, Side b, List<Observed.Difference> differences) {
        heading("a: ", a);
        heading("b: ", b);
        var rows = new ArrayList<List<String>>();
        differences.forEach(each -> rows.add(List.of(each.path(), brief(each.expected()), brief(each.actual()))));
        if (!rows.isEmpty()) {
            rows.addFirst(List.of("field", "a", "b"));
            terminal().line();
            Columns.print(terminal(), "", rows, true);
        }
        terminal().line();
        terminal()
                .line(differences.isEmpty() ? "No differences." : Words.count(differences.size(), "difference") + ".");
    }

    private void heading(String letter, Side side) {
        terminal().print(Terminal.Style.BOLD, letter).line(side.title());
        side.notes()
                .forEach(note ->
                        terminal().print(Terminal.Style.YELLOW, "   " + note).line());
    }

    private static String brief(String value) {
        return value.length() <= 60 ? value : value.substring(0, 59) + "…";
    }

    private void printJson(Side a, Side b, List<Observed.Difference> differences) {
        terminal().json(out -> {
            out.writeStartObject().writeStringProperty("a", a.title()).writeStringProperty("b", b.title());
            out.writeArrayPropertyStart("notes");
            List.of(a, b).forEach(side -> side.notes().forEach(out::writeString));
            out.writeEndArray().writeArrayPropertyStart("differences");
            for (Observed.Difference each : differences) {
                out.writeStartObject().writeStringProperty("field", each.path());
                out.writeStringProperty("a", each.expected())
                        .writeStringProperty("b", each.actual())
                        .writeEndObject();
            }
            out.writeEndArray().writeEndObject();
        });
    }
}
