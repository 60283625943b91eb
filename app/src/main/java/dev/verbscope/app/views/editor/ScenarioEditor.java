package dev.verbscope.app.views.editor;

import dev.verbscope.app.debugger.Breakpoint;
import dev.verbscope.app.debugger.Breakpoints;
import dev.verbscope.app.debugger.Recovery;
import dev.verbscope.app.debugger.ScenarioFile;
import dev.verbscope.app.debugger.Script;
import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.condition.Condition;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.PlainTextChange;
import org.fxmisc.richtext.model.TwoDimensional;
import org.kordamp.ikonli.codicons.Codicons;

/** Edits the source's {@link Script}. */
final class ScenarioEditor implements View {
    private final Workbench workbench;
    private final Script script;
    private final Page page;
    private final CodeArea area;
    private final CompletionList completions;
    private final Latest outlines;
    private final Label hint = Widgets.label("", "muted", "small");
    private final Label error = Widgets.paragraph("", "callout", "danger", "small");
    private final Node veil = Widgets.styled(
            new HBox(
                    Widgets.label("The lesson's answers are hidden."),
                    Widgets.spacer(),
                    Widgets.whole(Widgets.link("Show all and edit", this::unveil))),
            "callout",
            "row",
            "small");
    private final BorderPane root;
    private NavigableSet<Long> operationLines = new TreeSet<>();
    private List<String> sides = List.of("a", "b");
    private boolean unveiled;
    private long currentLine;
    private long shownIndex = -1;

    ScenarioEditor(Workbench workbench) {
        this.workbench = workbench;
        script = Script.of(workbench);
        outlines = workbench.tasks().latest();
        page = new Page(workbench, this::toggleBreakpoint);
        area = page.area();
        area.setAccessibleText("Scenario");
        page.setExcerpt(1, script.text());
        area.moveTo(0);

        completions = new CompletionList(area, () -> sides);
        completions.visibleProperty().subscribe(this::mark);
        page.getChildren().add(completions);
        Indenting.install(area);
        area.plainTextChanges().subscribe(this::changed);
        area.caretPositionProperty().subscribe(this::explainWord);
        Menus.onContext(area, this::menu);
        script.textProperty().subscribe((_, text) -> adopt(text));
        script.problemProperty().subscribe(this::mark);
        Widgets.tip(hint, hint::getText);
        error.setId("problem");
        error.setGraphic(Icons.of(Severity.ERROR));
        error.setOnMouseClicked(_ -> page.goTo(wrongLine()));
        root = new BorderPane(
                page,
                null,
                null,
                new VBox(veil, error, Widgets.styled(Widgets.bar(hint, Widgets.spacer(), status()), "bottom")),
                null);
        workbench.session().futureHiddenProperty().subscribe(_ -> fold());
        page.columns().subscribe(_ -> outline());
        if (script.editable()) {
            Recovery.offerAbove(workbench, root);
        }
        if (script.invitesTyping()) {
            area.moveTo(area.getLength());
            workbench.tasks().later(0, area::requestFocus);
        }
    }

    /** While a lesson hides the future, only its operations show. Text is not edited with parts of it out of sight. */
    private void fold() {
        boolean veiled = workbench.session().futureHiddenProperty().get() && !unveiled;
        Widgets.setShown(veil, veiled);
        area.setEditable(script.editable() && !veiled);
        page.fold(veiled ? Narration.linesOf(area.getText()) : new BitSet());
        mark();
    }

    private void unveil() {
        unveiled = true;
        fold();
    }

    private Node status() {
        if (!script.editable()) {
            return Widgets.whole(Widgets.styled(
                    Widgets.link("Simulate a copy", () -> workbench.commands().run("run.simulate")), "small"));
        }
        var status = Widgets.whole(Widgets.styled(
                new HBox(
                        Widgets.badge("edited", "warning"),
                        Widgets.iconButton(Codicons.SAVE, "Save (Ctrl+S)", ScenarioFile.of(workbench)::save)),
                "row"));
        status.visibleProperty().bind(script.edited());
        status.managedProperty().bind(script.edited());
        return status;
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void show(Moment moment) {
        Event event = moment.event();
        currentLine = event == null ? 0 : event.line();
        if (moment.index() != shownIndex) {
            shownIndex = moment.index();
            page.setTyping(false);
            hint.setText(Optional.ofNullable(event)
                    .flatMap(each -> each.fields().text(Keys.SAY))
                    .orElse(usage()));
        }
        mark();
        if (moment.status().phase() == Status.Phase.FAILED
                && script.problemProperty().get() == null) {
            error.setText(moment.status().message());
            Widgets.setShown(error, true);
        }
    }

    private String usage() {
        return "F9 sets a breakpoint." + (script.editable() ? " Ctrl+Space completes." : "");
    }

    private long wrongLine() {
        InputException problem = script.problemProperty().get();
        return problem == null
                ? 0
                : Math.min(problem.line(), area.getParagraphs().size());
    }

    private void mark() {
        InputException problem = script.problemProperty().get();
        error.setText(
                problem == null ? "" : (problem.line() > 0 ? "Line " + problem.line() + ": " : "") + problem.reason());
        // Half a word is always wrong, and the list of its endings needs the room.
        boolean shown = problem != null && !completions.isVisible();
        if (shown && !error.isVisible() && area.isFocused()) {
            area.requestFollowCaret();
        }
        Widgets.setShown(error, shown);
        page.mark(problem == null ? currentLine : 0, wrongLine());
    }

    /** Replaces only what differs, so that the caret, the breakpoints and the scroll position stay. */
    private void adopt(String text) {
        String old = area.getText();
        if (old.equals(text)) {
            return;
        }
        int start = 0;
        int most = Math.min(old.length(), text.length());
        while (start < most && old.charAt(start) == text.charAt(start)) {
            start++;
        }
        int tail = 0;
        while (tail < most - start && old.charAt(old.length() - 1 - tail) == text.charAt(text.length() - 1 - tail)) {
            tail++;
        }
        area.getUndoManager().preventMerge();
        area.replaceText(start, old.length() - tail, text.substring(start, text.length() - tail));
        area.getUndoManager().preventMerge();
    }

    private void changed(PlainTextChange change) {
        var place = area.offsetToPosition(change.getPosition(), TwoDimensional.Bias.Forward);
        long removed = change.getRemoved().chars().filter(c -> c == '\n').count();
        long added = change.getInserted().chars().filter(c -> c == '\n').count();
        if (removed != added) {
            // A change at the very start of a line pushes that line along; any other leaves it in place.
            long firstMoved = place.getMajor() + (place.getMinor() == 0 ? 1L : 2L);
            Breakpoints.of(workbench)
                    .moveLines(line ->
                            line < firstMoved ? line : line < firstMoved + removed ? 0 : line + added - removed);
        }
        boolean typed = !area.getText().equals(script.text());
        // An author who types is never locked out by the lesson that this makes.
        unveiled |= typed;
        page.setTyping(typed);
        script.edit(area.getText());
        outline();
    }

    private void outline() {
        String text = area.getText();
        int columns = page.columns().getValue().intValue();
        outlines.request(_ -> Outline.of(text, columns), outline -> {
            if (outline.text().equals(area.getText())) {
                page.colour(outline.colours());
                if (outline.operationLines() != null) {
                    operationLines = outline.operationLines();
                    sides = outline.sides();
                }
                fold();
            }
        });
    }

    /** A click within or above an operation means that operation. */
    private void toggleBreakpoint(long line) {
        Breakpoints breakpoints = Breakpoints.of(workbench);
        Long own = breakpoints.onLine(line).isPresent() ? Long.valueOf(line) : operationLines.floor(line);
        Optional.ofNullable(own == null ? operationLines.ceiling(line) : own).ifPresent(breakpoints::toggleLine);
    }

    private void explainWord() {
        int end = area.getCaretPosition();
        String text = area.getText();
        if (area.isFocused() && end <= text.length() && end < CompletionList.LONGEST_TEXT) {
            while (end < text.length() && Character.isJavaIdentifierPart(text.charAt(end))) {
                end++;
            }
            hint.setText(Completions.explain(text.substring(0, end))
                    .map(offer -> offer.name() + ": " + offer.description())
                    .orElse(usage()));
        }
    }

    private List<MenuItem> menu() {
        long line = page.caretLine();
        return Menus.grouped(List.of(
                List.of(
                        Menus.item("Go to where line " + line + " runs", () -> runTo(line)),
                        Menus.item("Toggle a breakpoint", () -> toggleBreakpoint(line))),
                area.isEditable()
                        ? List.of(
                                Menus.item("Undo", area::undo),
                                Menus.item("Cut", area::cut),
                                Menus.item("Copy", area::copy),
                                Menus.item("Paste", area::paste))
                        : List.of(Menus.item("Copy", area::copy))));
    }

    private void runTo(long line) {
        Timeline timeline = workbench.session().timeline();
        long cursor = workbench.session().cursor();
        Condition start = Breakpoint.at(Objects.requireNonNullElse(operationLines.floor(line), line))
                .condition();
        workbench
                .tasks()
                .run(
                        "Looking for line " + line,
                        progress -> Search.next(timeline, cursor, start, progress)
                                .or(() -> Search.previous(timeline, cursor + 1, start, progress)),
                        found -> found.ifPresentOrElse(
                                event -> workbench.session().showEvent(event.index()),
                                () -> workbench.notices().info("That line never runs.")));
    }
}
