package dev.verbscope.app.views.findings;

import dev.verbscope.app.debugger.Simulations;
import dev.verbscope.app.examples.Examples;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Scroller;
import dev.verbscope.app.workbench.widget.Tables;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.diagnose.Evidence;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.export.MarkdownReport;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Timeline;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.binding.BooleanBinding;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** One finding in full: what is certain, what is only likely, what to do, and where to see it. */
final class FindingPane extends Scroller {
    private static final int MOST_EVIDENCE = 50;

    private final Workbench workbench;
    private final VBox body = Widgets.styled(new VBox(), "padded");
    private final BooleanBinding narrow =
            widthProperty().lessThan(Appearance.zoom().multiply(520));
    private @Nullable Finding shown;

    FindingPane(Workbench workbench) {
        this.workbench = workbench;
        setContent(body);
        setFitToWidth(true);
        setHbarPolicy(ScrollBarPolicy.NEVER);
        Tables.copyable(
                this,
                "The selected finding",
                () -> Stream.ofNullable(shown)
                        .map(finding -> List.of(MarkdownReport.of(finding)))
                        .toList(),
                null,
                List::of);
        setFocusTraversable(true);
        narrow.subscribe(_ -> {
            if (shown != null) {
                body.getChildren().set(0, heading(shown));
            }
        });
    }

    void show(Finding finding) {
        if (finding.equals(shown)) {
            return;
        } else if (shown == null || !shown.id().equals(finding.id())) {
            setVvalue(0);
        }
        shown = finding;
        body.getChildren().setAll(heading(finding));
        section("Certain", finding.facts().stream().map(fact -> item(Widgets.label("•", "muted"), fact)));
        List<String> causes = finding.causes();
        section(
                causes.size() == 1 ? "Likely cause" : "Likely causes, in order",
                IntStream.range(0, causes.size())
                        .mapToObj(i -> item(
                                causes.size() == 1
                                        ? Icons.of(Codicons.QUESTION)
                                        : Widgets.label((i + 1) + ".", "muted"),
                                causes.get(i))));
        section(
                "What to check next",
                finding.nextSteps().stream().map(step -> item(Icons.of(Codicons.ARROW_SMALL_RIGHT), step)));
        section("Evidence", finding.evidence().stream().limit(MOST_EVIDENCE).map(this::evidence));
        int more = finding.evidence().size() - MOST_EVIDENCE;
        if (more > 0) {
            body.getChildren().add(Widgets.label("The Markdown export has " + more + " more.", "muted"));
        }
        if (!finding.fields().isEmpty()) {
            body.getChildren().add(fieldsLink(finding));
        }
    }

    /** The Context view lists a structure's fields better than prose could. */
    private Node fieldsLink(Finding finding) {
        return Widgets.link("Show its fields in Context", () -> {
            finding.evidence().stream().findFirst().ifPresent(evidence -> goTo(workbench, evidence));
            workbench.reveal("context");
        });
    }

    private Node heading(Finding finding) {
        Label summary = Widgets.paragraph(Words.printable(finding.summary()), "strong");
        String severity = finding.severity().name().toLowerCase(Locale.ROOT);
        var heading = new HBox(8, Widgets.badge(severity, Icons.style(finding.severity())), Widgets.spacer());
        finding.example().flatMap(Examples::named).ifPresent(example -> {
            Button show = Widgets.button("Show me", () -> Simulations.open(workbench, example));
            show.setGraphic(Icons.of(Codicons.PLAY, "accent"));
            show.setMinWidth(USE_PREF_SIZE);
            Widgets.tip(show, () -> "Open a simulation of this failure: " + example.title());
            heading.getChildren().add(show);
        });
        heading.getChildren()
                .add(Widgets.menuButton(Codicons.EXPORT, "Export", () -> Menus.items(Exports.commands(workbench))));
        heading.setAlignment(Pos.CENTER_LEFT);
        // Between the badge and the buttons, a narrow pane would break the summary every few letters.
        if (narrow.get() && (finding.example().isPresent() || finding.summary().length() > 70)) {
            return new VBox(4, heading, summary);
        }
        heading.getChildren().add(1, summary);
        return heading;
    }

    private void section(String title, Stream<Node> items) {
        var section = new VBox(3, Widgets.label(title, "heading"));
        items.forEach(section.getChildren()::add);
        if (section.getChildren().size() > 1) {
            body.getChildren().add(section);
        }
    }

    private static Node item(Node bullet, String text) {
        var holder = new StackPane(bullet);
        holder.setStyle("-fx-min-width: 1.4em; -fx-min-height: 1.25em; -fx-max-height: 1.25em;");
        return new HBox(4, holder, Widgets.paragraph(Words.printable(text)));
    }

    private Node evidence(Evidence evidence) {
        Label text = Widgets.paragraph(Words.printable(evidence.text()));
        if (evidence.event() == Evidence.NO_EVENT && evidence.object() == null) {
            return new HBox(8, Widgets.label(evidence.place(), "muted"), text);
        }
        // One line of a scenario may stand for thousands of steps.
        boolean scripted = !workbench.session().timeline().source().script().isEmpty();
        boolean byStep =
                evidence.event() != Evidence.NO_EVENT && evidence.frame() == 0 && (scripted || evidence.line() == 0);
        String place = byStep ? "step " + Quantities.grouped(evidence.event() + 1) : evidence.place();
        Hyperlink link = Widgets.link(Words.printable(place), () -> goTo(workbench, evidence));
        link.setMinWidth(USE_PREF_SIZE);
        link.setAccessibleText("Go to " + evidence.cited());
        return new HBox(8, link, text);
    }

    /** Moves the cursor and the selection to a piece of evidence, and brings up the view that has its field. */
    static void goTo(Workbench workbench, Evidence evidence) {
        Session session = workbench.session();
        Timeline timeline = session.timeline();
        ObjectId object = evidence.object();
        boolean latest = evidence.event() == Evidence.NO_EVENT;
        long index = latest ? timeline.end() - 1 : evidence.event();
        if (index < timeline.first()) {
            workbench.notices().warn("That step has aged out of the history.");
            return;
        }
        session.goTo(
                index,
                latest && object != null
                        ? new Selection.OfObject(object)
                        : new Selection.OfEvent(object, evidence.field()));
        if (!latest && !evidence.field().isEmpty()) {
            workbench
                    .tasks()
                    .run(
                            "",
                            _ -> timeline.event(index),
                            event -> event.filter(each -> !each.structures().isEmpty())
                                    .ifPresent(_ -> workbench.reveal("context")));
        }
    }
}
