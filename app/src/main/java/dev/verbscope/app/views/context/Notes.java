package dev.verbscope.app.views.context;

import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.layout.Concern;
import dev.verbscope.model.timeline.Severity;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.codicons.Codicons;

/** What must be said above the fields: that the layout is a guess, that bytes are missing or edited, and the checks. */
final class Notes extends VBox {
    private static final int MOST_RIVALS = 3;
    private static final int FIRST_CONCERNS = 2;
    private static final int MOST_CONCERNS = 12;

    private final ContextModel model;
    private List<Object> said = List.of();
    private boolean expanded;

    Notes(ContextModel model) {
        this.model = model;
        getStyleClass().add("notes");
        model.sheetProperty().subscribe(this::refresh);
    }

    private void refresh() {
        Sheet sheet = model.sheet().orElse(null);
        if (sheet == null) {
            return;
        }
        String extent = (extent(sheet) + " " + sheet.subject().structure().note()).strip();
        List<String> rivals =
                LayoutMenu.rivals(sheet).stream().limit(MOST_RIVALS).toList();
        List<Object> next = List.of(
                sheet.layout().id(),
                sheet.guessed(),
                sheet.edited(),
                sheet.problem(),
                extent,
                rivals,
                sheet.concerns(),
                expanded);
        if (next.equals(said)) {
            return;
        }
        said = next;
        var notes = new ArrayList<Node>();
        if (!sheet.problem().isEmpty()) {
            notes.add(callout(Severity.ERROR, sheet.problem()));
        } else if (!sheet.hasLayout()) {
            notes.add(callout(Severity.NOTICE, "No layout is known for these bytes. Choose one above."));
        } else if (sheet.guessed()) {
            notes.add(guess(sheet, rivals));
        }
        if (!extent.isEmpty()) {
            notes.add(callout(Severity.NOTICE, extent));
        }
        if (sheet.edited()) {
            notes.add(callout(
                    Severity.NOTICE,
                    "Edited copy; the source is unchanged.",
                    link("Undo", model::undo),
                    link("Revert", model::revert)));
        }
        List<Concern> concerns = sheet.concerns();
        int shown = Math.min(concerns.size(), expanded ? MOST_CONCERNS : FIRST_CONCERNS);
        for (int i = 0; i < shown; i++) {
            HBox note = concern(concerns.get(i), model);
            if (i == shown - 1 && concerns.size() > FIRST_CONCERNS) {
                note.getChildren().add(link(expanded ? "Fewer" : (concerns.size() - shown) + " more", () -> {
                    expanded = !expanded;
                    refresh();
                }));
            }
            notes.add(note);
        }
        getChildren().setAll(notes);
    }

    private static String extent(Sheet sheet) {
        int length = sheet.decoded().length();
        int missing = sheet.bytes().missing().get(0, length).cardinality();
        if (missing > 0) {
            return missing + " of " + Words.count(length, "byte") + (missing == 1 ? " is" : " are") + " missing.";
        }
        // A slot is often wider than its entry, which is nothing to remark on.
        boolean spare = sheet.hasLayout()
                && sheet.bytes().length() > length
                && !(sheet.subject().selection() instanceof Selection.OfSlot);
        return spare
                ? "The layout covers the first " + length + " of "
                        + Words.count(sheet.bytes().length(), "byte") + "."
                : "";
    }

    private Node guess(Sheet sheet, List<String> rivals) {
        var words = new FlowPane(
                8, 0, Widgets.label("The layout is a guess." + (rivals.isEmpty() ? "" : " Or is it"), "small"));
        rivals.forEach(id -> words.getChildren().add(link(id, () -> model.chooseLayout(id))));
        words.setPrefWrapLength(4000);
        HBox.setHgrow(words, Priority.ALWAYS);
        Node keep = link("Keep it", () -> model.chooseLayout(sheet.layout().id()));
        return Widgets.styled(new HBox(Icons.of(Codicons.QUESTION, "warning"), words, keep), "callout", "warning");
    }

    static HBox concern(Concern concern, ContextModel model) {
        HBox note = callout(severity(concern), concern.message());
        if (!concern.fields().isEmpty()) {
            note.getChildren().add(link("Show", () -> model.pickFields(concern.fields())));
        }
        return note;
    }

    private static Severity severity(Concern concern) {
        return switch (concern.level()) {
            case WARNING -> Severity.WARNING;
            case NOTE -> Severity.NOTICE;
        };
    }

    static HBox callout(Severity severity, String text, Node... links) {
        var note = new HBox(Icons.of(severity), Widgets.paragraph(Words.printable(text), "small"), Widgets.spacer());
        note.getChildren().addAll(links);
        return Widgets.styled(note, "callout", Icons.style(severity));
    }

    private static Node link(String text, Runnable action) {
        Hyperlink link = Widgets.styled(Widgets.link(text, action), "small");
        link.setMinWidth(USE_PREF_SIZE);
        link.setMnemonicParsing(false);
        return link;
    }
}
