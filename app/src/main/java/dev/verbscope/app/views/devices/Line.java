package dev.verbscope.app.views.devices;

import dev.verbscope.app.workbench.session.ObjectFilter;
import dev.verbscope.app.workbench.widget.Standing;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Values;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * A row of the tree in words.
 *
 * @param index its place among all the rows
 * @param standing its state, how full it is, or how many lie under a heading
 */
record Line(int index, TreeRows.Row row, ObjectKind kind, String name, String detail, Standing standing) {
    static Line of(TreeRows tree, int index) {
        TreeRows.Row row = tree.get(index);
        ObjectId id = row.id();
        if (id == null) {
            ObjectKind kind =
                    Objects.requireNonNull(Objects.requireNonNull(row.fold()).kind());
            return new Line(
                    index, row, kind, kind.label() + "s", "", new Standing(Quantities.grouped(row.count()), "muted"));
        }
        ObjectState object = tree.state().object(id).orElse(ObjectState.of(id));
        return new Line(
                index,
                row,
                id.kind(),
                id.label(),
                ObjectFilter.detail(object),
                Standing.of(object, tree.state()).orElseGet(() -> new Standing(amount(object), "muted")));
    }

    private static String amount(ObjectState object) {
        Values attributes = object.attributes();
        Optional<String> size = attributes.text(Keys.CQ_SIZE);
        return object.gauges()
                .text(Keys.DEPTH)
                .map(depth -> depth + size.map(all -> "/" + all).orElse(""))
                .or(() -> attributes.text(Keys.LENGTH))
                .orElse("");
    }

    List<String> words() {
        return List.of(name, detail, standing.word());
    }
}
