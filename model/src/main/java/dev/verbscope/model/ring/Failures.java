package dev.verbscope.model.ring;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Expression;
import dev.verbscope.model.layout.Field;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.SlotStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Tells the completions of a layout that report an error. Entries of any other kind never do. */
public final class Failures {
    private static final Set<String> ERROR_FIELDS = Set.of("error", "status", "syndrome");

    private final Layout layout;
    private final List<Bits> always = new ArrayList<>();
    /** Those that apply only to some opcodes, which a whole decoding settles. */
    private final List<Bits> sometimes = new ArrayList<>();

    public Failures(Layout layout) {
        this.layout = layout;
        if (layout.kind() == Layout.Kind.CQE) {
            collect(layout.fields(), true);
        }
    }

    private void collect(List<Field> fields, boolean parentAlways) {
        for (Field field : fields) {
            boolean applies = parentAlways && field.when().equals(Expression.ALWAYS);
            Bits bits = field.bits();
            if (bits != null && ERROR_FIELDS.contains(field.label())) {
                (applies ? always : sometimes).add(bits);
            }
            collect(field.children(), applies);
        }
    }

    boolean at(Bytes bytes, int base, int length) {
        return anySet(always, bytes, base)
                || (anySet(sometimes, bytes, base)
                        && layout.decode(bytes.slice(base, length)).rows().stream()
                                .anyMatch(
                                        row -> ERROR_FIELDS.contains(row.field().label())
                                                && row.raw().orElse(0) != 0));
    }

    private static boolean anySet(List<Bits> fields, Bytes bytes, int base) {
        for (Bits bits : fields) {
            if (bits.get(bytes, base) != 0) {
                return true;
            }
        }
        return false;
    }

    /** A ring of this layout, with the status ERROR on each failed completion, whether polled or not. */
    public Ring mark(Ring ring) {
        if (always.isEmpty() && sometimes.isEmpty()) {
            return ring;
        }
        var spans = new ArrayList<Ring.Span>();
        for (Ring.Span span : ring.spans()) {
            if (span.layout() == null && (span.status() == SlotStatus.DONE || span.status() == SlotStatus.POSTED)) {
                split(ring, span, spans);
            } else {
                spans.add(span);
            }
        }
        return new Ring(
                ring.name(), ring.layout(), ring.slots(), ring.slotBytes(), ring.contents(), ring.indices(), spans);
    }

    private void split(Ring ring, Ring.Span span, List<Ring.Span> parts) {
        int stride = span.slotsPerEntry();
        int end = span.first() + span.count();
        for (int first = span.first(), next; first < end; first = next) {
            boolean failed = at(ring, first, stride);
            next = first + stride;
            while (next < end && at(ring, next, stride) == failed) {
                next += stride;
            }
            parts.add(new Ring.Span(
                    first, Math.min(next, end) - first, failed ? SlotStatus.ERROR : span.status(), stride, null));
        }
    }

    private boolean at(Ring ring, int slot, int slots) {
        return at(ring.contents(), slot * ring.slotBytes(), slots * ring.slotBytes());
    }
}
