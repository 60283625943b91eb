package dev.verbscope.model.layout;

import dev.verbscope.model.base.Bytes;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Arithmetic on a structure's fields, written as in C and done on unsigned 64-bit numbers. */
public final class Expression {
    /** The condition of a field that is always there. Its text is empty. */
    public static final Expression ALWAYS = new Expression("", _ -> 1, List.of());

    /** One evaluation, which remembers whether it needed a byte that is missing. */
    static final class Reader {
        private final Bytes bytes;
        private boolean unknown;

        Reader(Bytes bytes) {
            this.bytes = bytes;
        }

        long read(Bits bits) {
            unknown |= !bits.known(bytes, 0);
            return bits.get(bytes, 0);
        }

        long giveUp() {
            unknown = true;
            return 0;
        }
    }

    interface Term {
        long of(Reader reader);
    }

    /** A field that an expression reads. */
    public record Input(String name, Bits bits) {}

    private final String text;
    private final Term term;
    private final List<Input> inputs;

    Expression(String text, Term term, List<Input> inputs) {
        this.text = text;
        this.term = term;
        this.inputs = List.copyOf(inputs);
    }

    /** Empty if the result depends on a missing byte, or shifts left by 64 or more. */
    public OptionalLong evaluate(Bytes bytes) {
        var reader = new Reader(bytes);
        long value = term.of(reader);
        return reader.unknown ? OptionalLong.empty() : OptionalLong.of(value);
    }

    /** Whether the result is known, and is not zero. */
    public boolean holds(Bytes bytes) {
        return this == ALWAYS || evaluate(bytes).orElse(0) != 0;
    }

    public List<Input> inputs() {
        return inputs;
    }

    public String text() {
        return text;
    }

    Term term() {
        return term;
    }

    Expression and(Expression other) {
        if (this == ALWAYS || other == ALWAYS) {
            return this == ALWAYS ? other : this;
        }
        return new Expression(
                bracketed() + " && " + other.bracketed(),
                reader -> term.of(reader) != 0 && other.term.of(reader) != 0 ? 1 : 0,
                Stream.concat(inputs.stream(), other.inputs.stream()).distinct().toList());
    }

    private String bracketed() {
        return text.contains("||") || text.contains("?") ? "(" + text + ")" : text;
    }

    @Override
    public String toString() {
        return text;
    }
}
