package dev.verbscope.app.views.context;

import dev.verbscope.app.debugger.RunningContexts;
import dev.verbscope.app.open.Input;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.app.workbench.task.Tasks;
import dev.verbscope.app.workbench.widget.Chooser;
import dev.verbscope.app.workbench.widget.EmptyPane;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Scroller;
import dev.verbscope.app.workbench.widget.Tables;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.layout.Concern;
import dev.verbscope.model.layout.Connection;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.layout.Difference;
import dev.verbscope.model.layout.FieldValue;
import dev.verbscope.model.layout.Role;
import dev.verbscope.model.timeline.Timeline;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TableView;
import javafx.scene.input.Clipboard;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** The structure against another: field by field, or as the two ends of one connection. */
final class ComparePane extends BorderPane {
    private record Outcome(
            String layout,
            List<Difference> differences,
            int unnamedBits,
            List<Concern> concerns,
            Decoded own,
            Decoded theirs) {}

    private final Workbench workbench;
    private final ContextModel model;
    private final boolean bothEnds;
    private final Latest comparisons;
    private final Chooser chooser = new Chooser("Compared with", this::choices);
    private final TableView<Difference> table = new TableView<>();
    private final Label total = Widgets.label("", "small", "muted");
    private final VBox concerns = Widgets.styled(new VBox(1), "notes");
    private final Button simulate = new Button("Simulate");
    private final EmptyPane body;
    private List<Rival> rivals = List.of();
    private @Nullable Rival rival;

    ComparePane(Workbench workbench, ContextModel model, boolean bothEnds) {
        this.workbench = workbench;
        this.model = model;
        this.bothEnds = bothEnds;
        comparisons = workbench.tasks().latest();
        simulate.setMinWidth(USE_PREF_SIZE);
        Widgets.tip(simulate, () -> "See what these two contexts would do, on the irdma engine");
        Widgets.setShown(simulate, false);
        chooser.setId("rival-chooser");
        chooser.setText("Choose…");
        Label title = Widgets.label(bothEnds ? "Other end, B" : "Against", "heading");
        title.setMinWidth(USE_PREF_SIZE);
        setTop(Widgets.bar(
                title,
                chooser,
                Widgets.spacer(),
                simulate,
                Widgets.iconButton(
                        Codicons.CLOSE,
                        "Close the comparison",
                        () -> model.tool().set(null))));
        table.getColumns()
                .addAll(List.of(
                        Tables.column("Field", 130, Difference::name, "mono"),
                        Tables.column("This", 150, each -> spell(each.before()), "mono"),
                        Tables.column("The other", 150, each -> spell(each.after()), "mono")));
        Tables.prepare(table, "Fields that differ").setPlaceholder(Widgets.label("No field differs", "muted"));
        table.getSelectionModel().selectedItemProperty().subscribe((_, row) -> {
            if (row != null && row.before() != null) {
                model.pickFields(List.of(row.before().name()));
            }
        });
        var scroller = new Scroller(concerns);
        scroller.setFitToWidth(true);
        body = new EmptyPane(Codicons.DIFF, bothEnds ? scroller : table);
        setCenter(body);
        setBottom(Widgets.styled(Widgets.bar(total), "bottom"));
        setMinSize(0, 0);
        model.whileTool(this, this::compare);
        List<Moment> moments = workbench.sources().stream().map(Session::moment).toList();
        Timeline own = workbench.session().timeline();
        offer(_ -> moments.stream()
                .sorted(Comparator.comparing(moment -> !moment.timeline().equals(own)))
                .flatMap(moment -> Rival.in(
                        moment.timeline(),
                        moment.state(),
                        moment.index(),
                        moment.timeline().equals(own)
                                ? ""
                                : moment.timeline().source().title().replaceFirst(".*/", "") + ": ")
                        .stream())
                .toList());
    }

    private static String spell(@Nullable FieldValue value) {
        return value == null ? "no such field" : value.spelled();
    }

    private void offer(Tasks.Work<List<Rival>> finder) {
        workbench
                .tasks()
                .run(
                        "Looking for dumps",
                        finder,
                        found -> model.sheet().ifPresent(sheet -> {
                            List<Rival> ranked = Rival.ranked(found, sheet, bothEnds);
                            rivals = Stream.concat(ranked.stream(), rivals.stream())
                                    .distinct()
                                    .toList();
                            if (!ranked.isEmpty()) {
                                choose(ranked.getFirst());
                            } else if (rival == null) {
                                body.showEmpty(
                                        "No other dump is open",
                                        "",
                                        Widgets.link("Compare with a file…", this::offerFile),
                                        Widgets.link("Compare with the clipboard", this::offerClipboard));
                            }
                        }));
    }

    private void offerFile() {
        workbench.dialogs().openFiles("Compare with").stream()
                .findFirst()
                .ifPresent(file -> offer(_ -> foreign(Input.of(file))));
    }

    private void offerClipboard() {
        String text = Objects.requireNonNullElse(Clipboard.getSystemClipboard().getString(), "");
        offer(_ -> foreign(Input.ofText("the clipboard", text)));
    }

    /** Another file's objects are not this source's, even where they have the same names. */
    private static List<Rival> foreign(Input input) {
        return Rival.in(input).stream()
                .map(each -> new Rival(each.label(), null, each.known(), each.structure()))
                .toList();
    }

    private List<MenuItem> choices() {
        return Menus.grouped(List.of(
                List.of(Menus.item("A file…", this::offerFile), Menus.item("The clipboard", this::offerClipboard)),
                rivals.stream()
                        .map(each -> Menus.item(Words.printable(each.label()), () -> choose(each)))
                        .toList()));
    }

    private void choose(Rival next) {
        rival = next;
        chooser.setText(Words.printable(next.label()));
        compare();
    }

    private void compare() {
        Rival other = rival;
        Sheet sheet = model.sheet().orElse(null);
        if (other != null && sheet != null) {
            Map<Role, Long> known = Rival.knownOf(
                    sheet.subject().key().owner(), workbench.session().moment().state());
            comparisons.request(
                    _ -> {
                        Decoded own = sheet.decoded();
                        Decoded theirs = other.decode(model.catalog(), sheet);
                        return new Outcome(
                                theirs.layout().id(),
                                Difference.between(own, theirs),
                                Difference.unnamedBits(own, theirs).cardinality(),
                                bothEnds
                                        ? Connection.check(
                                                new Connection.End("A", own, known),
                                                new Connection.End("B", theirs, other.known()))
                                        : List.of(),
                                own,
                                theirs);
                    },
                    this::show);
        }
    }

    private void show(Outcome outcome) {
        body.showContent();
        simulate.setOnAction(_ -> RunningContexts.simulate(workbench, outcome.own, outcome.theirs));
        Widgets.setShown(
                simulate,
                bothEnds && RunningContexts.runnable(outcome.own) && RunningContexts.runnable(outcome.theirs));
        Tables.update(table, outcome.differences, Difference::name);
        concerns.getChildren()
                .setAll(outcome.concerns.stream()
                        .map(each -> Notes.concern(each, model))
                        .toList());
        if (bothEnds && outcome.concerns.isEmpty()) {
            body.showEmpty(
                    "Nothing contradicts",
                    "The two agree in the addresses, PSNs, MTU and read limits that both contexts hold.");
        }
        String counted = Words.count(outcome.differences.size(), "field")
                + (outcome.unnamedBits > 0 ? " and " + Words.count(outcome.unnamedBits, "unnamed bit") : "")
                + (outcome.differences.size() == 1 && outcome.unnamedBits == 0 ? " differs" : " differ");
        total.setText((bothEnds ? "A is this one" : counted) + " · the other is read as " + outcome.layout);
    }
}
