package dev.verbscope.app.views.context;

import dev.verbscope.app.workbench.widget.Chooser;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.FieldValue;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.layout.Meaning;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Explains the picked field, and takes a new value for it. */
final class FieldDetail extends VBox {
    private final ContextModel model;
    private final Label name = Widgets.label("", "mono", "strong");
    private final Label place = Widgets.label("", "small", "muted");
    private final TextField editor = Widgets.styled(new TextField(), "mono");
    private final Label explanation = Widgets.label("", "small");
    private final Chooser names = new Chooser("Named values", this::namedValues);
    private final HBox line = Widgets.styled(new HBox(name, place, Widgets.spacer(), names, editor), "line");
    private @Nullable FieldValue shown;

    FieldDetail(ContextModel model) {
        this.model = model;
        getStyleClass().add("field-detail");
        getChildren().addAll(line, explanation);
        explanation.setWrapText(true);
        explanation.setAlignment(Pos.TOP_LEFT);
        Widgets.tip(explanation, () -> explanation.isTextTruncated() ? explanation.getText() : "");
        names.setText("Values");
        names.setMinWidth(USE_PREF_SIZE);
        editor.setId("field-value");
        editor.setPrefColumnCount(13);
        editor.setOnAction(_ -> set(editor.getText()));
        editor.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
                shown = null;
                refresh();
            }
        });
        Widgets.tip(
                editor,
                () -> "Type a number, a name or an address, and press Enter. This changes a copy, never the source.");
        model.sheetProperty().subscribe(this::refresh);
        model.pick().subscribe(this::refresh);
    }

    void startEditing() {
        if (editor.isVisible()) {
            editor.requestFocus();
            editor.selectAll();
        }
    }

    private void refresh() {
        Sheet sheet = model.sheet().orElse(null);
        if (sheet == null) {
            return;
        }
        Pick pick = model.pick().get();
        FieldValue value =
                pick.names().stream().findFirst().flatMap(sheet.decoded()::find).orElse(null);
        boolean editable = value != null && (value.field().bits() != null || value.meaning() != null);
        Widgets.setShown(editor, editable);
        Widgets.setShown(
                names, value != null && !value.field().interpretation().names().isEmpty());
        explanation.getStyleClass().remove("danger");
        if (value == null) {
            showWhole(sheet, pick);
        } else {
            showField(sheet, value, pick.names().size() - 1);
        }
        shown = value;
    }

    private void showWhole(Sheet sheet, Pick pick) {
        Layout layout = sheet.layout();
        List<String> changed = sheet.decoded().rows().stream()
                .map(FieldValue::name)
                .filter(sheet.was()::containsKey)
                .toList();
        boolean unnamed = !pick.bits().isEmpty();
        name.setText(unnamed ? "Byte " + pick.bits().nextSetBit(0) / 8 : layout.id());
        place.setText(
                unnamed
                        ? ""
                        : Words.count(sheet.bytes().length(), "byte")
                                + (layout.source().isEmpty() ? "" : " · " + layout.source()));
        explanation.setText(
                unnamed
                        ? "No field of this layout has these bits."
                        : Stream.of(
                                        changed.isEmpty() ? "" : "Changed: " + Words.list(changed, "and") + ".",
                                        layout.doc())
                                .filter(text -> !text.isEmpty())
                                .collect(Collectors.joining(" ")));
    }

    private void showField(Sheet sheet, FieldValue value, int others) {
        Bits bits = value.field().bits();
        name.setText(value.name());
        place.setText((bits == null
                        ? "bytes " + value.field().position()
                        : (bits.width() == 1 ? "bit " : "bits ") + bits.range() + " of the " + bits.word() + " at byte "
                                + bits.offset())
                + (others > 0 ? " · and " + Words.count(others, "more field") : ""));
        FieldValue was = sheet.was().get(value.name());
        Meaning meaning = value.meaning();
        explanation.setText(Stream.of(
                        was == null ? "" : "Was " + was.spelled() + ".",
                        value.missing() ? "Its bytes are missing." : "",
                        value.field().doc(),
                        meaning == null
                                        || (meaning.doc().isEmpty()
                                                && meaning.text().length() < 14)
                                ? ""
                                : meaning.text() + (meaning.doc().isEmpty() ? "" : ": " + meaning.doc()))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(" ")));
        if (!value.equals(shown)) {
            editor.setText(value.missing() ? "" : bits == null && meaning != null ? meaning.value() : value.rawText());
            editor.setPrefColumnCount(Math.clamp(editor.getText().length() + 2, 13, 82));
            editor.setAccessibleText("Value of " + value.name());
        }
    }

    private List<MenuItem> namedValues() {
        return Optional.ofNullable(shown).stream()
                .flatMap(value -> value.field().interpretation().names().constants().stream())
                .map(constant -> Menus.item(constant.name(), () -> set(constant.name())))
                .toList();
    }

    private void set(String text) {
        FieldValue value = shown;
        try {
            if (value != null) {
                model.setField(value.name(), text);
                refresh();
            }
        } catch (InputException e) {
            explanation.setText(e.reason());
            explanation.getStyleClass().remove("danger");
            explanation.getStyleClass().add("danger");
        }
    }
}
