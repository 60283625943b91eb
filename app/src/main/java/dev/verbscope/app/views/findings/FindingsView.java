package dev.verbscope.app.views.findings;

import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.AdaptiveSplit;
import dev.verbscope.app.workbench.widget.EmptyPane;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Tables;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.diagnose.Evidence;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.diagnose.explain.Diagnosis;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** The findings, the gravest first, beside the selected one in full. */
public final class FindingsView implements View {
    private final Workbench workbench;
    private final FindingsModel model;
    private final ListView<Finding> list = new ListView<>();
    private final FindingPane detail;
    private final Label totals = Widgets.label("", "small", "muted");
    private final BorderPane left = new BorderPane(list);
    private final BorderPane content = new BorderPane();
    private final EmptyPane root;

    public FindingsView(Workbench workbench) {
        this(workbench, (timeline, progress) -> Diagnosis.of(timeline, progress).findings());
    }

    FindingsView(Workbench workbench, BiFunction<Timeline, Progress, List<Finding>> rules) {
        this.workbench = workbench;
        model = new FindingsModel(workbench, rules, this::refresh);
        detail = new FindingPane(workbench);
        list.setCellFactory(_ -> new FindingCell());
        list.getSelectionModel().selectedItemProperty().subscribe((_, finding) -> {
            if (finding != null) {
                detail.show(finding);
            }
        });
        list.setOnMouseClicked(click -> {
            if (click.getClickCount() == 2) {
                goToEvidence();
            }
        });
        list.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                goToEvidence();
            }
        });
        Tables.copyable(
                list,
                "Findings",
                () -> words(list.getSelectionModel().getSelectedItems()),
                () -> words(list.getItems()),
                () -> List.of(Menus.item("Go to the evidence", this::goToEvidence)));
        left.setBottom(totals);
        totals.setStyle("-fx-padding: 0.25em 0.7em;");
        left.setMinSize(0, 0);
        root = new EmptyPane(Codicons.LIGHTBULB, content);
    }

    private static List<List<String>> words(List<Finding> findings) {
        return findings.stream()
                .map(each -> List.of(each.summary(), each.explanation(), String.join(" ", each.nextSteps())))
                .toList();
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void show(Moment moment) {
        model.update();
        refresh();
    }

    private void refresh() {
        List<Finding> findings = model.findings().orElse(null);
        Status status = workbench.session().moment().status();
        if (findings == null && status.phase() == Status.Phase.LOADING) {
            root.showEmpty("Still reading", "The findings appear when all of the source has been read.");
        } else if (findings == null) {
            root.showEmpty(
                    "Looking for findings",
                    "The rules are going over the source.",
                    Widgets.link("Start again", model::retry));
        } else if (findings.isEmpty()) {
            boolean partial = status.growing()
                    || status.phase() != Status.Phase.DONE
                    || workbench.session().futureHiddenProperty().get();
            root.showEmpty(
                    partial ? "Nothing wrong so far" : "Nothing wrong was found",
                    "Losses, error completions, refused calls, stuck QPs and rising error counters would be explained here.");
        } else {
            root.showContent();
            showList(findings);
        }
    }

    private void showList(List<Finding> findings) {
        if (findings.equals(list.getItems())) {
            return;
        }
        // Whoever has not left the gravest finding is shown a graver one when it comes.
        Finding was = list.getSelectionModel().getSelectedItem();
        boolean chosen = list.getSelectionModel().getSelectedIndex() > 0;
        if (list.getItems().isEmpty() || (list.getItems().size() == 1) != (findings.size() == 1)) {
            // A single finding needs no list.
            content.setCenter(
                    findings.size() == 1 ? new StackPane(detail) : new AdaptiveSplit(left, detail, 640, 0.32, 0.3));
        }
        list.getItems().setAll(findings);
        list.getSelectionModel()
                .select(findings.stream()
                        .filter(each -> chosen && each.id().equals(was.id()))
                        .min(Comparator.comparing(each -> !each.summary().equals(was.summary())))
                        .orElse(findings.getFirst()));
        totals.setText(Stream.of(
                        count(findings, "error", Severity.ERROR),
                        count(findings, "warning", Severity.WARNING),
                        count(findings, "note", Severity.NOTICE, Severity.INFO))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(", ")));
    }

    private static Optional<String> count(List<Finding> findings, String noun, Severity... severities) {
        long count = findings.stream()
                .filter(each -> List.of(severities).contains(each.severity()))
                .count();
        return count == 0 ? Optional.empty() : Optional.of(Words.count(count, noun));
    }

    private void goToEvidence() {
        Stream.ofNullable(list.getSelectionModel().getSelectedItem())
                .flatMap(finding -> finding.evidence().stream())
                .filter(each -> each.event() != Evidence.NO_EVENT || each.object() != null)
                .findFirst()
                .ifPresent(evidence -> FindingPane.goTo(workbench, evidence));
    }

    private static final class FindingCell extends ListCell<Finding> {
        FindingCell() {
            setWrapText(true);
            setPrefWidth(0);
            setGraphicTextGap(7);
            setStyle("-fx-cell-size: -1; -fx-padding: 0.4em 0.6em;");
        }

        @Override
        protected void updateItem(@Nullable Finding finding, boolean empty) {
            super.updateItem(finding, empty);
            setText(finding == null || empty ? null : Words.printable(finding.summary()));
            setGraphic(finding == null || empty ? null : Icons.of(finding.severity()));
            setAccessibleText(finding == null ? null : finding.severity() + ": " + finding.summary());
        }

        @Override
        protected double computePrefHeight(double width) {
            return super.computePrefHeight(
                    width < 0 && getListView() != null ? getListView().getWidth() - 12 : width);
        }
    }
}
