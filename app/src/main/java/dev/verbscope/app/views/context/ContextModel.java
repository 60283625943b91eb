package dev.verbscope.app.views.context;

import dev.verbscope.app.debugger.Acting;
import dev.verbscope.app.debugger.RunningContexts;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Editor;
import dev.verbscope.model.layout.FieldValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** The structure that Context shows, and what the user has done to it. Edits change a copy, unless they are acts on a simulation. */
final class ContextModel {
    /** Edits belong to one version of a structure, so stepping away and back finds them again. */
    private record Version(Subject.Key key, Bytes bytes) {}

    private final Workbench workbench;
    private final Catalog catalog;
    private final Session session;
    private final Latest decodings;
    private final Latest searches;
    private final Map<Subject.Key, String> layouts = new HashMap<>();
    private final Map<Version, Deque<Bytes>> edits = new HashMap<>();
    private final ObjectProperty<@Nullable Sheet> sheet = new SimpleObjectProperty<>();
    private final ObjectProperty<Pick> pick = new SimpleObjectProperty<>(Pick.NONE);
    private final ObjectProperty<@Nullable Node> tool = new SimpleObjectProperty<>();
    private final List<Runnable> waiting = new ArrayList<>();
    private List<Subject> subjects = List.of();
    private @Nullable Subject subject;
    private @Nullable Moment shown;
    private String preferred = "";
    private String wantedField = "";
    private boolean decoding;

    ContextModel(Workbench workbench, Catalog catalog) {
        this.workbench = workbench;
        this.catalog = catalog;
        session = workbench.session();
        decodings = workbench.tasks().latest();
        searches = workbench.tasks().latest();
        workbench.onClose(catalog.watch(() -> workbench.tasks().later(0, this::decode)));
    }

    static ContextModel of(Workbench workbench) {
        return workbench.shared(ContextModel.class, each -> new ContextModel(each, Catalog.standard()));
    }

    void show(Moment moment) {
        if (moment.samePlace(shown)) {
            return;
        }
        String field = fieldOf(moment.selection());
        boolean pointed = !field.isEmpty() && (shown == null || !field.equals(fieldOf(shown.selection())));
        wantedField = pointed ? field : wantedField;
        shown = moment;
        List<Subject> present = Subject.of(moment);
        if (present.isEmpty()) {
            decoding = true;
            searches.request(_ -> Subject.lastSeen(moment), found -> {
                if (!searches.superseded()) {
                    offer(moment, found, true);
                }
            });
        } else {
            searches.cancel();
            offer(moment, present, pointed || decoding);
        }
    }

    private void offer(Moment moment, List<Subject> found, boolean again) {
        subjects = found;
        boolean exact =
                moment.selection() instanceof Selection.OfSlot || moment.selection() instanceof Selection.OfStructure;
        Subject next = subjects.stream()
                .filter(each -> !exact && each.key().name().equals(preferred))
                .findFirst()
                .or(() -> subjects.stream().findFirst())
                .orElse(null);
        if (again || !Objects.equals(next, subject)) {
            subject = next;
            decode();
        }
    }

    private static String fieldOf(Selection selection) {
        return switch (selection) {
            case Selection.OfStructure structure -> structure.field();
            case Selection.OfEvent event -> event.field();
            default -> "";
        };
    }

    private void decode() {
        Subject now = subject;
        if (now == null) {
            decodings.cancel();
            decoding = false;
            sheet.set(null);
            runWaiting();
            return;
        }
        decoding = true;
        String field = wantedField;
        List<Subject> others = subjects;
        String chosen = layouts.get(now.layoutKey());
        Bytes edited = edits.getOrDefault(version(now), new ArrayDeque<>()).peek();
        decodings.request(
                _ -> {
                    Sheet first = Sheet.of(catalog, now, chosen, edited);
                    // A field that a finding points at may be in another of the event's structures.
                    return field.isEmpty() || nameIn(first, field).isPresent()
                            ? first
                            : others.stream()
                                    .map(other -> Sheet.of(catalog, other, null, null))
                                    .filter(other -> nameIn(other, field).isPresent())
                                    .findFirst()
                                    .orElse(first);
                },
                this::accept);
    }

    /** An event calls a header's field "bth.psn" where the header's own layout may say "psn". */
    private static Optional<String> nameIn(Sheet sheet, String field) {
        int dot = field.indexOf('.');
        boolean ofHeader = dot > 0 && sheet.layout().id().endsWith("." + field.substring(0, dot));
        return sheet.decoded()
                .find(field)
                .or(() -> ofHeader ? sheet.decoded().find(field.substring(dot + 1)) : Optional.empty())
                .map(FieldValue::name);
    }

    private void accept(Sheet next) {
        Sheet old = sheet.get();
        List<String> names = pick.get().names();
        if (!decodings.superseded()) {
            decoding = false;
            subject = next.subject();
            names = nameIn(next, wantedField).map(List::of).orElse(names);
            wantedField = "";
        }
        boolean bare = names.isEmpty()
                && old != null
                && old.subject().key().equals(next.subject().key());
        Pick kept = bare ? pick.get() : Pick.ofFields(next.decoded(), names);
        sheet.set(next);
        pick.set(kept);
        if (!decoding) {
            runWaiting();
        }
    }

    private void runWaiting() {
        List<Runnable> due = List.copyOf(waiting);
        waiting.clear();
        due.forEach(Runnable::run);
    }

    /** Runs an action on the session's present structure once that is decoded, or the other if there is none. */
    void withSheet(Consumer<Sheet> action, Runnable otherwise) {
        show(session.moment());
        whenDecoded(() -> sheet().ifPresentOrElse(action, otherwise));
    }

    void whenDecoded(Runnable action) {
        waiting.add(action);
        if (!decoding) {
            runWaiting();
        }
    }

    Catalog catalog() {
        return catalog;
    }

    ObservableValue<@Nullable Sheet> sheetProperty() {
        return sheet;
    }

    Optional<Sheet> sheet() {
        return Optional.ofNullable(sheet.get());
    }

    ObjectProperty<Pick> pick() {
        return pick;
    }

    /** The pane of the tool that is open beside the fields, if one is. */
    ObjectProperty<@Nullable Node> tool() {
        return tool;
    }

    /** Runs an action for each new sheet, until the tool's pane has been closed. */
    void whileTool(Node pane, Runnable action) {
        Subscription following = sheet.subscribe(action);
        pane.sceneProperty().subscribe(() -> {
            if (!pane.equals(tool.get())) {
                following.unsubscribe();
            }
        });
    }

    void pickFields(List<String> names) {
        sheet().ifPresent(now -> pick.set(Pick.ofFields(now.decoded(), names)));
    }

    void pickBits(int from, int to) {
        sheet().ifPresent(now -> pick.set(Pick.ofBits(now, from, to)));
    }

    List<Subject> subjects() {
        return subjects;
    }

    /** Shows another of the moment's structures, and keeps to those of its name in later steps. */
    void choose(Subject other) {
        preferred = other.key().name();
        subject = other;
        decode();
    }

    void chooseLayout(String id) {
        if (subject != null) {
            layouts.put(subject.layoutKey(), id);
            decode();
        }
    }

    /** @throws InputException saying why the text does not fit the field */
    void setField(String name, String text) {
        Sheet now = sheet().orElseThrow();
        Bytes next = Editor.set(now.layout(), now.bytes(), name, text);
        if (now.subject().selection() instanceof Selection.OfStructure chosen && drivesSimulation(now)) {
            if (!next.equals(now.bytes())) {
                RunningContexts.edit(workbench, chosen.object(), name, text);
            }
        } else {
            edit(bytes -> Editor.set(now.layout(), bytes, name, text));
        }
    }

    private boolean drivesSimulation(Sheet shownSheet) {
        return Acting.of(workbench).possible()
                && !shownSheet.edited()
                && shownSheet
                        .layout()
                        .id()
                        .equals(shownSheet.subject().structure().layout())
                && RunningContexts.runnable(shownSheet.decoded());
    }

    /** Sets the bits of a byte that a mask has. The rest of a missing byte becomes zero. */
    void setBits(int offset, int mask, int value) {
        edit(bytes -> Editor.store(
                bytes,
                new Bits(offset, 1, false, 0, 8),
                ((bytes.known(offset) ? bytes.get(offset) : 0) & ~mask) | (value & mask)));
    }

    private void edit(UnaryOperator<Bytes> change) {
        Subject now = sheet().orElseThrow().subject();
        Deque<Bytes> history = edits.computeIfAbsent(version(now), _ -> new ArrayDeque<>());
        Bytes from = history.isEmpty() ? now.structure().bytes() : history.getFirst();
        Bytes next = change.apply(from);
        if (!next.equals(from)) {
            history.push(next);
            decode();
        }
    }

    void undo() {
        history().ifPresent(Deque::poll);
        decode();
    }

    void revert() {
        history().ifPresent(Deque::clear);
        decode();
    }

    private Optional<Deque<Bytes>> history() {
        return sheet().map(now -> edits.get(version(now.subject())));
    }

    private static Version version(Subject subject) {
        return new Version(subject.key(), subject.structure().bytes());
    }
}
