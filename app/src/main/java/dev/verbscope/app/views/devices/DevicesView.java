package dev.verbscope.app.views.devices;

import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.ObjectFilter;
import dev.verbscope.app.workbench.widget.AdaptiveSplit;
import dev.verbscope.app.workbench.widget.EmptyPane;
import dev.verbscope.app.workbench.widget.FilterField;
import dev.verbscope.app.workbench.widget.Standing;
import dev.verbscope.app.workbench.widget.ValuesTable;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Values;
import java.util.Optional;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.codicons.Codicons;

/** Hosts, devices, ports and their objects, with the attributes of the one that is selected. */
public final class DevicesView implements View {
    private final ObjectTree tree;
    private final ValuesTable attributes;
    private final Label heading = Widgets.label("", "heading");
    private final Label note = Widgets.paragraph("", "callout", "small");
    private final EmptyPane root;

    public DevicesView(Workbench workbench) {
        tree = new ObjectTree(workbench);
        attributes = new ValuesTable("Attributes", workbench.session()::select);
        var filter = new FilterField("Filter objects");
        filter.setAccessibleHelp("Words such as ERR, 0x1b or a process; or name=value for any attribute");
        filter.textProperty().subscribe((_, typed) -> tree.setFilter(ObjectFilter.of(typed)));
        filter.leadTo(tree::enter);
        VBox.setVgrow(tree.node(), Priority.ALWAYS);
        VBox.setVgrow(attributes, Priority.ALWAYS);
        heading.setPadding(new Insets(7, 7, 4, 7));
        var above = new VBox(Widgets.bar(filter), tree.node());
        var below = new VBox(heading, attributes, note);
        below.setMinHeight(0);
        root = new EmptyPane(Codicons.SERVER, new AdaptiveSplit(above, below, 440, 0.5, 0.48));
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void show(Moment moment) {
        if (moment.state().children(null).isEmpty()) {
            root.showEmpty(
                    "No objects yet", "Hosts, devices, QPs and CQs appear here at the step that first tells of them.");
            return;
        }
        root.showContent();
        ObjectId id = moment.selection().object();
        tree.show(moment.state(), id);
        Values now = moment.object().map(ObjectState::attributes).orElse(Values.NONE);
        Values before = Optional.ofNullable(id)
                .flatMap(moment.before()::object)
                .map(ObjectState::attributes)
                .orElse(Values.NONE);
        heading.setText(id == null ? "Attributes" : id.toString());
        attributes.setPlaceholderText(
                id == null
                        ? "Select an object"
                        : moment.object().isEmpty() ? "It does not exist at this step" : "No attributes are known");
        attributes.show(now, before);
        note.setText(Optional.ofNullable(id)
                .flatMap(each -> Standing.whyStale(each, moment.state()))
                .or(() -> now.text(Keys.NOTE))
                .orElse(""));
        Widgets.setShown(note, !note.getText().isEmpty());
    }
}
