package dev.verbscope.app.cli;

import dev.verbscope.app.cli.Terminal.Style;
import dev.verbscope.backends.capture.dump.Dump;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.layout.Concern;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.layout.Field;
import dev.verbscope.model.layout.FieldValue;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.SlotStatus;
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.timeline.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The text of {@code decode}. Unless {@code all} is asked for, fields that are zero and mean nothing more are left out. */
record DumpText(Terminal terminal, boolean all) {
    private static final int MOST_HEX = 256;
    private static final int MOST_RIVALS = 4;
    private static final int FIELDS_OF_A_SLOT = 8;

    void dump(String file, Dump dump, @Nullable Decoded decoded, List<Concern> concerns) {
        Structure structure = dump.structure();
        terminal.print(
                Style.BOLD,
                file + ":" + dump.line() + ": "
                        + (decoded == null ? structure.name() : decoded.layout().title()));
        terminal.line(decoded == null ? "" : " (" + decoded.layout().id() + ")");
        String address = dump.address().isPresent()
                ? " at " + Quantities.hex(dump.address().getAsLong())
                : "";
        terminal.print(
                        Style.FAINT,
                        "  " + Words.count(structure.bytes().length(), "byte") + address + ", read as "
                                + dump.spelling().describe())
                .line();
        if (structure.guessed() && decoded != null) {
            List<String> rivals = structure
                    .rivals()
                    .subList(0, Math.min(MOST_RIVALS, structure.rivals().size()));
            terminal.print(
                            Style.YELLOW,
                            "  The layout is a guess"
                                    + (rivals.isEmpty() ? "" : "; it could also be " + Words.list(rivals, "or"))
                                    + ". --layout chooses one.")
                    .line();
        }
        if (!structure.note().isEmpty()) {
            terminal.print(Style.YELLOW, "  " + structure.note()).line();
        }
        terminal.line();
        Ring ring = dump.ring();
        if (decoded == null) {
            hex(structure.bytes());
        } else if (ring != null) {
            ring(ring, decoded.layout());
        } else {
            fields(decoded);
        }
        concerns(concerns);
        terminal.line();
    }

    void concerns(List<Concern> concerns) {
        for (Concern concern : concerns) {
            String level = concern.level().name().toLowerCase(Locale.ROOT);
            terminal.print("  ")
                    .print(concern.level() == Concern.Level.NOTE ? Style.FAINT : Style.RED, level + ":")
                    .line(" " + concern.message());
        }
    }

    private void fields(Decoded decoded) {
        var rows = new ArrayList<List<String>>();
        rows.add(List.of("field", "at", "value", "meaning", all ? "about" : ""));
        int zeros = 0;
        int missing = 0;
        for (FieldValue row : decoded.rows()) {
            if (all || row.telling()) {
                rows.add(List.of(
                        row.name(),
                        row.field().position(),
                        row.rawText(),
                        row.text(),
                        all ? row.field().doc() : ""));
            } else if (row.field().bits() != null) {
                missing += row.missing() ? 1 : 0;
                zeros += row.missing() ? 0 : 1;
            }
        }
        Columns.print(terminal, "  ", rows, true);
        List<String> left = Stream.of(
                        zeros > 0 ? zeros + " that are 0" : "", missing > 0 ? missing + " that are missing" : "")
                .filter(part -> !part.isEmpty())
                .toList();
        if (!left.isEmpty()) {
            terminal.print(
                            Style.FAINT,
                            "  Left out: " + Words.list(left, "and") + ". --all shows every field, and explains it.")
                    .line();
        }
    }

    private void ring(Ring ring, Layout layout) {
        terminal.line(
                "  " + ring.name() + ": " + Words.count(ring.slots(), "slot") + " of " + ring.slotBytes() + " bytes");
        ring.indices()
                .forEach((name, value) -> terminal.line("  " + name + ": " + value.display()
                        + (value instanceof Value.Unknown(String why)
                                ? ". " + why
                                : value instanceof Value.Inferred ? " (inferred)" : "")));
        Layout.RingFormat format = layout.ring();
        Field owner = format == null ? null : format.owner();
        var rows = new ArrayList<List<String>>();
        rows.add(List.of("slot", owner == null ? "" : owner.label(), "status", "fields"));
        for (int slot : DumpJson.entries(ring)) {
            Decoded entry = layout.decode(ring.entry(slot).bytes());
            String fields = entry.rows().stream()
                    .filter(row -> row.telling()
                            && row.children().isEmpty()
                            && !row.field().equals(owner))
                    .limit(all ? Long.MAX_VALUE : FIELDS_OF_A_SLOT)
                    .map(row -> row.name() + "=" + (row.meaning() != null ? row.text() : row.rawText()))
                    .collect(Collectors.joining("  "));
            String bit = owner == null
                    ? ""
                    : entry.find(owner.name())
                            .map(row -> row.rawText().replace("0x", ""))
                            .orElse("");
            rows.add(List.of(
                    String.valueOf(slot),
                    bit,
                    ring.status(slot) == SlotStatus.UNKNOWN
                            ? "written"
                            : ring.status(slot).label(),
                    fields));
        }
        terminal.line();
        Columns.print(terminal, "  ", rows, true);
    }

    private void hex(Bytes bytes) {
        int shown = all ? bytes.length() : Math.min(bytes.length(), MOST_HEX);
        for (int at = 0; at < shown; at += 16) {
            terminal.line(
                    "  %04x:".formatted(at) + DumpJson.hex(bytes.slice(at, 16)).replaceAll("..", " $0"));
        }
        if (shown < bytes.length()) {
            terminal.print(Style.FAINT, "  --all shows the rest.").line();
        }
    }
}
