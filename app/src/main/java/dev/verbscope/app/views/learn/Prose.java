package dev.verbscope.app.views.learn;

import dev.verbscope.app.workbench.widget.Widgets;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** A lesson's text as nodes: a line break begins a paragraph, and `back quotes` mark names from the code. */
final class Prose {
    private Prose() {}

    static VBox of(String text, String... styles) {
        var box = Widgets.styled(new VBox(), "prose");
        for (String paragraph : text.lines().filter(line -> !line.isBlank()).toList()) {
            var flow = new TextFlow();
            flow.setMinHeight(Region.USE_PREF_SIZE);
            String[] pieces = paragraph.split("`", -1);
            for (int i = 0; i < pieces.length; i++) {
                flow.getChildren()
                        .add(Widgets.styled(
                                Widgets.styled(new Text(pieces[i]), i % 2 == 1 ? "name" : "plain"), styles));
            }
            flow.setAccessibleText(paragraph.replace("`", ""));
            box.getChildren().add(flow);
        }
        return box;
    }
}
