package dev.verbscope.app.workbench.widget;

import dev.verbscope.app.workbench.theme.Icons;
import java.util.List;
import java.util.function.Supplier;
import javafx.geometry.Side;
import javafx.scene.control.Button;
import javafx.scene.control.MenuItem;
import org.kordamp.ikonli.codicons.Codicons;

/** A flat button that names the present choice and opens a menu of the others, which are asked for each time. */
public final class Chooser extends Button {
    public Chooser(String name, Supplier<List<MenuItem>> items) {
        setMnemonicParsing(false);
        setGraphic(Icons.of(Codicons.CHEVRON_DOWN));
        setMinWidth(50);
        getStyleClass().addAll("icon-button", "chooser");
        setStyle("-fx-content-display: right; -fx-padding: 0.27em 0.2em 0.27em 0.45em; -fx-graphic-text-gap: 2;");
        accessibleTextProperty().bind(textProperty().map(text -> name + ": " + text));
        Widgets.tip(this, this::getAccessibleText);
        setOnAction(_ -> Menus.popUp(items.get()).show(this, Side.BOTTOM, 0, 2));
    }
}
