package dev.verbscope.app.views.compare;

import dev.verbscope.app.debugger.DebuggerSheet;
import dev.verbscope.app.debugger.Looks;
import dev.verbscope.app.debugger.Simulations;
import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.app.workbench.widget.AdaptiveSplit;
import dev.verbscope.app.workbench.widget.Chooser;
import dev.verbscope.app.workbench.widget.EmptyPane;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Scroller;
import dev.verbscope.app.workbench.widget.Tables;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.scenario.Steering;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** Runs the scenario on a second engine, again whenever the first run changes, and shows the two side by side. */
public final class CompareView implements View {
    /** {@code quirks} are the events of either run that a quirk or a model decided. */
    private record Outcome(@Nullable Comparison comparison, List<Event> quirks, String trouble) {}

    private static final int MOST_QUIRKS = 3;

    private final Workbench workbench;
    private final Latest runs;
    private final Label own = Widgets.whole(Widgets.label("", "strong"));
    private final Chooser other = new Chooser("Engine to compare with", this::engines);
    private final Label verdict = Widgets.label("");
    private final TableView<Comparison.Row> table = new TableView<>();
    private final TableColumn<Comparison.Row, String> left = Tables.column("", 1000, row -> words(row.left()));
    private final TableColumn<Comparison.Row, String> right = Tables.column("", 1000, row -> words(row.right()));
    private final VBox notes = Widgets.styled(new VBox(), "padded");
    private final EmptyPane results;
    private final EmptyPane root;
    private @Nullable Timeline timeline;

    public CompareView(Workbench workbench) {
        this.workbench = workbench;
        runs = workbench.tasks().latest("Comparing engines");
        other.setId("other-engine");
        TableColumn<Comparison.Row, String> sign =
                Tables.column("", 26, row -> row.same() ? "" : "≠", "danger", "strong");
        sign.setMinWidth(26);
        sign.setMaxWidth(26);
        table.getColumns().addAll(List.of(sign, left, right));
        Tables.prepare(table, "The two runs").setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        table.setRowFactory(_ -> new TableRow<>() {
            @Override
            protected void updateItem(Comparison.@Nullable Row row, boolean empty) {
                super.updateItem(row, empty);
                pseudoClassStateChanged(PseudoClass.getPseudoClass("differs"), !empty && row != null && !row.same());
            }
        });
        table.getSelectionModel().selectedItemProperty().subscribe((_, row) -> {
            if (row != null && row.left() != null) {
                workbench.session().showEvent(row.left().index());
            }
        });
        var scroll = new Scroller(notes);
        scroll.setFitToWidth(true);
        results = new EmptyPane(Codicons.DIFF, new AdaptiveSplit(table, scroll, 620, 0.66, 0.62));
        Node bar = Widgets.bar(
                own,
                Widgets.whole(Widgets.label("against", "muted")),
                other,
                verdict,
                Widgets.spacer(),
                Widgets.iconButton(Codicons.LINK_EXTERNAL, "Open the other run in a tab", this::openOther));
        root = DebuggerSheet.dressed(new EmptyPane(Codicons.DIFF, new BorderPane(results, bar, null, null, null)));
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void show(Moment moment) {
        if (!moment.timeline().equals(timeline)) {
            timeline = moment.timeline();
            steering()
                    .ifPresentOrElse(
                            steering -> compare(
                                    other.getText().isEmpty() || other.getText().equals(steering.engine())
                                            ? steering.counterpart()
                                            : other.getText()),
                            () -> root.showEmpty(
                                    "Nothing to compare", "Open a scenario to see where two engines part."));
        }
    }

    private Optional<Steering> steering() {
        return workbench.session().timeline().ability(Steering.class);
    }

    private List<MenuItem> engines() {
        return steering().stream()
                .flatMap(steering -> steering.engines().stream()
                        .map(Steering.Engine::name)
                        .filter(name -> !name.equals(steering.engine())))
                .map(name -> Menus.item(name, () -> compare(name)))
                .toList();
    }

    private void compare(String engine) {
        Timeline first = workbench.session().timeline();
        Steering steering = steering().orElseThrow();
        root.showContent();
        own.setText(steering.engine());
        other.setText(engine);
        verdict.setText("…");
        runs.replace(
                progress -> {
                    try (Timeline second = steering.rerun(first.source().script(), engine)) {
                        Simulations.await(first, Long.MAX_VALUE, progress);
                        Simulations.await(second, Long.MAX_VALUE, progress);
                        if (second.status().phase() == Status.Phase.FAILED) {
                            return new Outcome(null, List.of(), second.status().message());
                        }
                        Comparison comparison = Comparison.of(first, second, progress);
                        var quirks = new ArrayList<>(quirks(first, comparison, Comparison.Row::left, progress));
                        quirks.addAll(quirks(second, comparison, Comparison.Row::right, progress));
                        return new Outcome(
                                comparison,
                                quirks,
                                (first.status().message() + " "
                                                + second.status().message())
                                        .strip());
                    } catch (InputException refused) {
                        return new Outcome(null, List.of(), Looks.sentence(refused.reason()));
                    }
                },
                outcome -> present(outcome, steering, engine));
    }

    /** The quirks among the rows that are shown, each named once. */
    private static List<Event> quirks(
            Timeline run, Comparison comparison, Function<Comparison.Row, @Nullable Event> side, Progress progress) {
        LongSummaryStatistics range = comparison.rows().stream()
                .flatMap(row -> Stream.ofNullable(side.apply(row)))
                .mapToLong(Event::index)
                .summaryStatistics();
        if (comparison.firstDifference() < 0 || range.getCount() == 0) {
            return List.of();
        }
        Search.Matcher decided =
                Search.matching(EventMask.ALL, event -> event.fields().get(Keys.QUIRK) != null);
        var named = new HashSet<Optional<String>>();
        return Search.after(run, range.getMin() - 1, Search.within(decided, 0, range.getMax() + 100), 100, progress)
                .stream()
                .filter(event -> named.add(event.fields().text(Keys.QUIRK)))
                .limit(MOST_QUIRKS)
                .toList();
    }

    private void present(Outcome outcome, Steering steering, String engine) {
        Comparison comparison = outcome.comparison();
        if (comparison == null) {
            verdict.setText("");
            results.showEmpty(engine + " cannot run this scenario", outcome.trouble());
            return;
        }
        results.showContent();
        boolean agree = comparison.firstDifference() < 0;
        verdict.setText(
                agree
                        ? "They agree on all " + Words.count(comparison.alike(), "event")
                        : "They part after " + Words.count(comparison.alike(), "event"));
        verdict.getStyleClass().setAll("label", agree ? "success" : "danger");
        left.setText(steering.engine());
        right.setText(engine);
        table.getItems().setAll(comparison.rows());
        table.scrollTo(agree ? 0 : Math.max(0, comparison.firstDifference() - 1));
        notes.getChildren().clear();
        if (!outcome.trouble().isEmpty()) {
            notes.getChildren().add(Widgets.paragraph(outcome.trouble(), "warning"));
        }
        outcome.quirks().forEach(event -> notes.getChildren().addAll(Looks.caveats(event)));
        steering.engines().stream()
                .filter(each -> each.name().equals(engine) || each.name().equals(steering.engine()))
                .forEach(each -> notes.getChildren()
                        .add(Widgets.paragraph(each.name() + ": " + each.description(), "muted", "small")));
        notes.getChildren()
                .add(Widgets.paragraph(
                        "Compared: packets, completions, state changes, refusals and asynchronous events, in order. Not times, numbers of QPs, keys or flags.",
                        "muted",
                        "small"));
    }

    private void openOther() {
        Source source = workbench.session().timeline().source();
        String engine = other.getText();
        steering()
                .ifPresent(steering ->
                        workbench.open(source.title(), () -> steering.rerun(source.script(), engine), _ -> {}));
    }

    /** A completion's status comes first, since a narrow column cuts off the end of its summary. */
    private static String words(@Nullable Event event) {
        if (event == null) {
            return "";
        }
        Values fields = event.fields();
        return (event.subject() == null ? "" : event.subject().root().label() + ": ")
                + fields.text(Keys.WC_STATUS)
                        .map(status ->
                                status + " for wr_id " + fields.text(Keys.WR_ID).orElse("?"))
                        .orElse(event.summary());
    }
}
