package dev.verbscope.app.views.context;

import dev.verbscope.app.workbench.widget.FilterField;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ListView;
import javafx.scene.layout.VBox;

/** A form in which to pick one of many names. */
final class NamePicker extends VBox {
    private final ListView<String> list = new ListView<>();

    NamePicker(String what, List<String> names, String first) {
        super(6);
        var filter = new FilterField("Filter " + what);
        filter.textProperty().subscribe(typed -> {
            String part = typed.strip().toLowerCase(Locale.ROOT);
            list.getItems()
                    .setAll(names.stream()
                            .filter(name -> name.toLowerCase(Locale.ROOT).contains(part))
                            .sorted(Comparator.comparing(name -> !name.equalsIgnoreCase(part.isEmpty() ? first : part)))
                            .toList());
            list.getSelectionModel().selectFirst();
        });
        list.setAccessibleText(what);
        list.getStyleClass().add("mono");
        list.setPrefSize(420, 280);
        getChildren().addAll(filter, list);
    }

    /** Holds null while no name passes the filter. */
    ObservableValue<String> picked() {
        return list.getSelectionModel().selectedItemProperty();
    }
}
