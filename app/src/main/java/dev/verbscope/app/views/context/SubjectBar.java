package dev.verbscope.app.views.context;

import dev.verbscope.app.workbench.widget.Chooser;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.Words;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;

/** Names the structure and switches to the moment's others: a tab for each of a packet's few headers, or else a menu. */
final class SubjectBar extends HBox {
    private static final int MOST_LETTERS_IN_TABS = 20;

    private final ContextModel model;
    private final Chooser chooser;
    private final List<ToggleButton> tabs = new ArrayList<>();

    SubjectBar(ContextModel model) {
        this.model = model;
        chooser = Widgets.styled(
                new Chooser(
                        "Structure",
                        () -> model.subjects().stream()
                                .map(each -> Menus.item(Words.printable(each.label()), () -> model.choose(each)))
                                .toList()),
                "strong");
        getStyleClass().add("subjects");
    }

    void show(Sheet sheet) {
        show(sheet.subject(), sheet.label());
    }

    private void show(Subject shown, String label) {
        List<Subject> all = model.subjects();
        boolean few = all.size() > 1
                && all.stream().mapToInt(each -> each.key().name().length() + 1).sum() <= MOST_LETTERS_IN_TABS;
        chooser.setText(Words.printable(label));
        for (int i = 0; few && i < all.size(); i++) {
            if (i == tabs.size()) {
                tabs.add(Widgets.styled(new ToggleButton(), "icon-button"));
                tabs.getLast().setMnemonicParsing(false);
                tabs.getLast().setMinWidth(USE_PREF_SIZE);
            }
            Subject subject = all.get(i);
            tabs.get(i).setText(subject.key().name());
            tabs.get(i).setSelected(subject.key().equals(shown.key()));
            tabs.get(i).setOnAction(_ -> {
                model.choose(subject);
                show(subject, subject.label());
            });
        }
        List<? extends Node> wanted = few ? tabs.subList(0, all.size()) : List.of(chooser);
        if (!getChildren().equals(wanted)) {
            getChildren().setAll(wanted);
        }
    }
}
