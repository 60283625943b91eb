package dev.verbscope.app.cli;

import dev.verbscope.backends.capture.inventory.Differences;
import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.backends.capture.inventory.Resource;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.timeline.counters.CounterMeaning;
import dev.verbscope.model.timeline.counters.Counters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The text of {@code snapshot}: each device, its ports, and a table for each kind of object. */
record SnapshotText(Terminal terminal, State state, boolean verbose) {
    private static final List<String> DEVICE = List.of(Keys.DRIVER, "fw_ver", "node_guid", "board_id");
    private static final List<String> PORT =
            List.of(Keys.STATE, "phys_state", "link_layer", "rate", "active_mtu", "netdev");
    private static final List<String> QP_FIRST =
            List.of(Keys.TYPE, Keys.STATE, Keys.PORT, Keys.DEST_QPN, Keys.SQ_PSN, Keys.RQ_PSN);
    private static final Set<String> NO_COLUMN =
            Set.of(Keys.NOTE, Facts.KERNEL, "path_mig_state", "adaptive_moderation");

    void print() {
        ObjectId host = state.children(null).getFirst();
        terminal.print(Terminal.Style.BOLD, host.name())
                .line(": " + Words.count(state.children(host).size(), "device"));
        details(object(host), "  ", List.of());
        for (ObjectId device : state.children(host)) {
            terminal.line();
            heading(object(device), "", DEVICE);
            state.children(device, ObjectKind.PORT).forEach(port -> heading(object(port), "  ", PORT));
            for (ObjectKind kind : ObjectKind.values()) {
                if (kind != ObjectKind.PORT) {
                    table(
                            kind,
                            state.children(device, kind).stream()
                                    .map(this::object)
                                    .toList());
                }
            }
        }
    }

    private void heading(ObjectState object, String indent, List<String> shown) {
        terminal.print(indent).print(Terminal.Style.BOLD, object.id().label());
        shown.stream()
                .filter(name -> object.attributes().get(name) != null)
                .forEach(name -> terminal.print("  ")
                        .print(Terminal.Style.FAINT, name)
                        .print(" " + cell(object.attributes().get(name))));
        terminal.line();
        details(object, indent + "  ", shown);
    }

    private void details(ObjectState object, String indent, List<String> shown) {
        var rows = new ArrayList<List<String>>();
        object.attributes().forEach((name, value) -> {
            if (!shown.contains(name) && !name.equals(Keys.NOTE) && (verbose || name.endsWith("]"))) {
                rows.add(List.of(name, cell(value)));
            }
        });
        Columns.print(terminal, indent, rows, false);
        extras(object, indent, "");
    }

    /** An object's note, counters, rings and contexts. Counters at zero show only if all is asked for. */
    private void extras(ObjectState object, String indent, String prefix) {
        var rows = new ArrayList<List<String>>();
        object.counters().forEach((name, value) -> {
            if (verbose || value.asLong().orElse(0) != 0) {
                Optional<CounterMeaning> known = Counters.meaning(name);
                String bytes = known.filter(
                                each -> each.scale() != 1 && value.asLong().isPresent())
                        .map(each -> " (" + Quantities.bytes(value.asLong().orElse(0) * each.scale()) + ")")
                        .orElse("");
                String count = value instanceof Value.Unknown(String why) ? why : value.display() + bytes;
                rows.add(List.of(
                        prefix + name, count, known.map(CounterMeaning::meaning).orElse("")));
            }
        });
        Columns.print(terminal, indent, rows, false);
        for (Ring ring : object.rings()) {
            Values indices = ring.indices();
            terminal.line(indent + prefix + ring.name() + ": " + cell(indices.get(Keys.DEPTH)) + " of "
                    + Words.count(ring.slots(), "slot") + " in use, producer " + cell(indices.get(Ring.PRODUCER))
                    + ", consumer " + cell(indices.get(Ring.CONSUMER)));
        }
        for (Structure structure : verbose ? object.structures() : List.<Structure>of()) {
            terminal.line(indent + prefix + structure.name() + ": "
                    + structure.bytes().hex());
        }
        object.attributes()
                .text(Keys.NOTE)
                .ifPresent(note -> terminal.print(indent)
                        .print(Terminal.Style.FAINT, prefix + note)
                        .line());
    }

    private void table(ObjectKind kind, List<ObjectState> objects) {
        if (objects.isEmpty()) {
            return;
        }
        var names = new LinkedHashSet<>(kind == ObjectKind.QP ? QP_FIRST : List.of());
        objects.forEach(object -> object.attributes().forEach((name, value) -> {
            if (!(value instanceof Value.Unknown)) {
                names.add(name);
            }
        }));
        names.removeIf(name -> verbose ? name.equals(Keys.NOTE) : NO_COLUMN.contains(name) || name.startsWith("drv_"));
        Arrays.stream(Resource.values())
                .filter(each -> each.kind() == kind)
                .forEach(each -> names.remove(each.number()));
        Stream.of(Keys.PID, Keys.COMMAND, Keys.PEER)
                .filter(names::contains)
                .toList()
                .forEach(names::addLast);
        var rows = new ArrayList<List<String>>();
        rows.add(Stream.concat(Stream.of(kind.label()), names.stream()).toList());
        for (ObjectState object : objects) {
            var row = new ArrayList<>(List.of(object.id().name()));
            names.forEach(name -> row.add(cell(object.attributes().get(name))));
            rows.add(row);
        }
        terminal.line();
        Columns.print(terminal, "  ", rows, true);
        objects.forEach(object -> extras(object, "  ", object.id().label() + "  "));
    }

    private static String cell(@Nullable Value value) {
        if (value == null) {
            return "-";
        }
        String text = value.plain() instanceof Value.Link(ObjectId target)
                ? Differences.name(target)
                : value.display().replace('\n', ' ');
        return value instanceof Value.Inferred ? text + " (inferred)" : text;
    }

    private ObjectState object(ObjectId id) {
        return state.object(id).orElseThrow();
    }
}
