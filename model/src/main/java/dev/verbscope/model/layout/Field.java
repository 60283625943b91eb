package dev.verbscope.model.layout;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a layout. A stored field has {@link #bits}, and may have parts as children. A group or an array has
 * only children. A derived entry, such as an address spread over four fields, has neither, only a meaning.
 *
 * @param name in full, such as "dma.sge[0].addr"; fields whose conditions exclude each other may share one
 * @param when the condition under which the entry applies, given that its parent does
 * @param alias its name in a sibling layout, such as an earlier generation; else the same as {@code name}
 */
public record Field(
        String name,
        @Nullable Bits bits,
        String doc,
        Expression when,
        Interpretation interpretation,
        Role role,
        String alias,
        List<Field> children) {
    public Field {
        children = List.copyOf(children);
    }

    public static Field stored(String name, Bits bits, String doc, Notation notation, Enumeration names) {
        var interpretation = Interpretation.of(name, notation, names);
        return new Field(name, bits, doc, Expression.ALWAYS, interpretation, Role.NONE, name, List.of());
    }

    public static Field group(String name, String doc, List<Field> children) {
        var interpretation = Interpretation.of(name, Notation.PLAIN, Enumeration.NONE);
        return new Field(name, null, doc, Expression.ALWAYS, interpretation, Role.NONE, name, children);
    }

    public boolean derived() {
        return bits == null && children.isEmpty();
    }

    /** The end of the name, for showing under its parent: "addr", or "sge[0]". */
    public String label() {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /** The {@link Bits#memoryBit memory bits} that hold this entry, its children, or what it is derived from. */
    public BitSet memoryBits() {
        var marked = new BitSet();
        markIn(marked);
        Expression formula = interpretation.formula();
        if (derived() && formula != null && interpretation.offsets().isEmpty()) {
            formula.inputs().forEach(input -> input.bits().markIn(marked));
        }
        return marked;
    }

    void markIn(BitSet marked) {
        if (bits != null) {
            bits.markIn(marked);
            return;
        }
        for (int offset : interpretation.offsets()) {
            marked.set(8 * offset, 8 * offset + 8);
        }
        for (Field child : children) {
            child.markIn(marked);
        }
    }

    /** Where it lies: "24 [15:12]" for bits of the word at byte 24, and "8..15" for whole bytes. */
    public String position() {
        if (bits != null && bits.width() < 8 * bits.wordBytes()) {
            return bits.offset() + " [" + bits.range() + "]";
        }
        BitSet marked = memoryBits();
        if (marked.isEmpty()) {
            return "";
        }
        int first = marked.nextSetBit(0) / 8;
        int last = (marked.length() - 1) / 8;
        return first == last ? String.valueOf(first) : first + ".." + last;
    }
}
