package dev.verbscope.app.views.context;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Checks;
import dev.verbscope.model.layout.Concern;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.layout.Difference;
import dev.verbscope.model.layout.FieldValue;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Structure;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A structure decoded, with all that the panes draw.
 *
 * @param guessed whether the layout is still only a guess
 * @param problem why the layout that was named is not used; else empty
 * @param baseline what changes are marked against: the original while there are edits, else the step before
 * @param was the earlier value of each field that differs from the baseline
 */
record Sheet(
        Subject subject,
        Decoded decoded,
        FieldMap map,
        boolean guessed,
        boolean edited,
        String problem,
        @Nullable Bytes baseline,
        Map<String, FieldValue> was,
        List<Concern> concerns) {
    /** Stands in where no layout fits, so that the bytes still show. */
    static final Layout NO_LAYOUT = Layout.of("", "No layout", "", 0, List.of());

    /**
     * Reads the layout's file if need be, so this may be slow.
     *
     * @param chosen the layout that the user put in place of the source's
     * @param edits the bytes as the user has changed them
     */
    static Sheet of(Catalog catalog, Subject subject, @Nullable String chosen, @Nullable Bytes edits) {
        Structure structure = subject.structure();
        String id = chosen != null ? chosen : structure.layout();
        Layout layout = NO_LAYOUT;
        String problem = "";
        try {
            layout = id == null ? NO_LAYOUT : catalog.get(id);
        } catch (InputException e) {
            problem = String.valueOf(e.getMessage());
        }
        Decoded decoded = layout.decode(edits != null ? edits : structure.bytes());
        Bytes baseline = edits != null ? structure.bytes() : subject.before();
        var was = new HashMap<String, FieldValue>();
        if (baseline != null && !baseline.equals(decoded.bytes())) {
            for (Difference difference : Difference.between(layout.decode(baseline), decoded)) {
                if (difference.before() != null && difference.after() != null) {
                    was.put(difference.after().name(), difference.before());
                }
            }
        }
        boolean guessed = chosen == null && structure.guessed() && id != null;
        return new Sheet(
                subject,
                decoded,
                new FieldMap(decoded),
                guessed,
                edits != null,
                problem,
                baseline,
                was,
                Checks.of(decoded));
    }

    Layout layout() {
        return decoded.layout();
    }

    boolean hasLayout() {
        return !layout().id().isEmpty();
    }

    Bytes bytes() {
        return decoded.bytes();
    }

    /** The bits of a byte that differ from the baseline. */
    int changedBits(int offset) {
        return baseline != null && baseline.known(offset) && bytes().known(offset)
                ? baseline.get(offset) ^ bytes().get(offset)
                : 0;
    }

    /** The subject's name, unless that came from a guess which the user has overruled. */
    String label() {
        ObjectId owner = subject.key().owner();
        boolean overruled = subject.structure().guessed()
                && !layout().id().equals(subject.structure().layout());
        return overruled && owner != null ? owner.label() : subject.label();
    }
}
