package dev.verbscope.app.cli;

import dev.verbscope.app.open.Input;
import dev.verbscope.backends.capture.dump.Dump;
import dev.verbscope.backends.capture.dump.Wishes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Checks;
import dev.verbscope.model.layout.Concern;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.layout.Literals;
import dev.verbscope.model.layout.Role;
import dev.verbscope.model.timeline.Ring;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.core.JsonGenerator;

/** Prints each dump as soon as it is found, so that a log of any size takes little memory. */
@Command(description = "Decode the hex dumps in a text, or a binary file.")
final class DecodeCommand extends Subcommand {
    private record Read(Dump dump, @Nullable Decoded decoded, List<Concern> concerns) {}

    @Parameters(arity = "1..*", paramLabel = "FILE", description = "Logs, pastes or raw bytes; - reads standard input.")
    private List<String> files = new ArrayList<>();

    @Option(
            names = "--layout",
            paramLabel = "ID",
            description = "Decode every dump as this; 'verbscope layouts' lists them.")
    private @Nullable String layoutId;

    @Option(names = "--line", paramLabel = "N", split = ",", description = "Only the dumps that start on these lines.")
    private List<Long> lines = new ArrayList<>();

    @Option(names = "--json", description = "Print one JSON document for each file, on one line.")
    private boolean json;

    @Option(
            names = {"-a", "--all"},
            description = "Also show fields that are 0 or missing, and explain each field.")
    private boolean all;

    @Option(
            names = "--ends",
            description = "Check two QP contexts against each other, as the ends of one connection:"
                    + " the last of each of two files, or the two of one file.")
    private boolean ends;

    @Option(
            names = "--requested",
            paramLabel = "ATTRIBUTE=N",
            split = ",",
            description =
                    "What the application asked for, such as max_dest_rd_atomic=256, to check a QP context against.")
    private Map<String, String> requested = new LinkedHashMap<>();

    @Mixin
    private DumpOptions options = new DumpOptions();

    private final Map<Role, Long> asked = new EnumMap<>(Role.class);
    private final List<Decoded> contexts = new ArrayList<>();
    private int filesRead;
    private long found;
    private boolean contextFound;

    @Override
    public Integer call() {
        if (ends && files.size() > 2) {
            throw new InputException("--ends takes one file with both contexts, or two files");
        }
        List<String> roles = Arrays.stream(Role.values())
                .filter(role -> role != Role.NONE)
                .map(Role::keyword)
                .toList();
        requested.forEach((name, value) -> asked.put(
                Arrays.stream(Role.values())
                        .filter(role -> role != Role.NONE && role.keyword().equalsIgnoreCase(name))
                        .findFirst()
                        .orElseThrow(() -> new InputException(
                                "--requested knows no attribute " + name + Words.suggestion(name, roles))),
                Literals.number(value)));
        Wishes wishes = options.wishes(layoutId, terminal());
        return forEachFile(files, file -> {
            Input input = Input.of(file, terminal().in());
            if (json) {
                printJson(input, wishes);
            } else {
                print(input, wishes);
            }
            if (found == 0) {
                terminal()
                        .warn(input.name() + ": no hex dump "
                                + (lines.isEmpty() ? "was found" : "starts on line " + Words.list(lines, "or")));
            } else if (!asked.isEmpty() && !contextFound) {
                terminal().warn(input.name() + ": --requested was not checked, since no dump is a QP context");
            }
            return DONE;
        });
    }

    private void print(Input input, Wishes wishes) {
        var text = new DumpText(terminal(), all);
        scan(input, wishes, read -> text.dump(input.name(), read.dump(), read.decoded(), read.concerns()));
        if (ends && filesRead == files.size()) {
            List<Concern> concerns = connection();
            terminal()
                    .print(Terminal.Style.BOLD, "As the two ends of a connection")
                    .line();
            text.concerns(concerns);
            if (concerns.isEmpty()) {
                terminal().line("  They agree in all that both contexts hold.");
            }
        }
    }

    /** Nothing is written before the first dump, and after it a failure still ends the document, saying so. */
    private void printJson(Input input, Wishes wishes) {
        var failures = new ArrayList<InputException>();
        terminal().json(out -> {
            List<Concern> connection = null;
            try {
                scan(
                        input,
                        wishes,
                        read -> new DumpJson(begun(out)).dump(read.dump(), read.decoded(), read.concerns()));
                connection = ends && filesRead == files.size() ? connection() : null;
            } catch (InputException e) {
                if (out.streamWriteContext().inRoot()) {
                    throw e;
                }
                failures.add(e);
            }
            begun(out).writeEndArray();
            if (connection != null) {
                new DumpJson(out).concerns("connection", connection);
            }
            failures.forEach(failure -> out.writeStringProperty("error", failure.getMessage()));
            out.writeEndObject();
        });
        if (!failures.isEmpty()) {
            throw failures.getFirst();
        }
    }

    private static JsonGenerator begun(JsonGenerator out) {
        return out.streamWriteContext().inRoot() ? out.writeStartObject().writeArrayPropertyStart("dumps") : out;
    }

    private void scan(Input input, Wishes wishes, Consumer<Read> printer) {
        found = 0;
        contextFound = false;
        filesRead++;
        int earlier = contexts.size();
        DumpOptions.read(input, wishes, terminal(), dump -> {
            if (!lines.isEmpty() && !lines.contains(dump.line())) {
                return;
            }
            found++;
            Decoded decoded = decode(dump);
            var concerns =
                    new ArrayList<Concern>(decoded == null || dump.ring() != null ? List.of() : Checks.of(decoded));
            if (decoded != null && decoded.layout().kind() == Layout.Kind.QP_CONTEXT) {
                contextFound = true;
                concerns.addAll(Checks.requested(decoded, asked));
                if (files.size() > 1) {
                    contexts.subList(earlier, contexts.size()).clear();
                }
                if (ends && contexts.size() < 3) {
                    contexts.add(decoded);
                }
            }
            printer.accept(new Read(dump, decoded, concerns));
        });
    }

    /** Null if the dump has no layout; for a ring, its first slot. */
    static @Nullable Decoded decode(Dump dump) {
        String id = dump.structure().layout();
        Ring ring = dump.ring();
        return id == null
                ? null
                : Catalog.standard()
                        .get(id)
                        .decode(
                                ring == null
                                        ? dump.structure().bytes()
                                        : ring.entry(0).bytes());
    }

    private List<Concern> connection() {
        if (contexts.size() != 2) {
            throw new InputException("--ends needs two QP contexts, and found "
                    + (contexts.size() > 2 ? "more; choose two with --line" : String.valueOf(contexts.size())));
        }
        return Checks.connection(contexts.get(0), contexts.get(1));
    }
}
