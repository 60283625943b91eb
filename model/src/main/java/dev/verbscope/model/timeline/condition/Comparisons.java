package dev.verbscope.model.timeline.condition;

import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Value;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** The signs that compare. A name with no known value satisfies none of them, "!=" included. */
final class Comparisons {
    static final String[] SIGNS = {"==", "=", "!=", "<", "<=", ">", ">=", "~", "contains"};

    private Comparisons() {}

    static Term of(Operand left, Token sign, Operand right) {
        if (sign.is("<", "<=", ">", ">=")
                && right instanceof Operand.Literal(Value value)
                && value.asLong().isEmpty()) {
            throw sign.error(sign.text() + " needs a number, such as 100, 0x64, 4KiB or 1.5ms");
        }
        BiPredicate<Value, Value> holds = switch (sign.text()) {
            case "==", "=" -> Literals::equal;
            case "!=" -> (a, b) -> !Literals.equal(a, b);
            case "<" -> ordered(order -> order < 0);
            case "<=" -> ordered(order -> order <= 0);
            case ">" -> ordered(order -> order > 0);
            case ">=" -> ordered(order -> order >= 0);
            default -> (a, b) -> Literals.contains(a.display(), b.display());
        };
        return of(left, right, holds);
    }

    static Term between(Operand operand, long low, long high) {
        return where(
                operand,
                value -> value.asLong().stream()
                        .anyMatch(number ->
                                Long.compareUnsigned(number, low) >= 0 && Long.compareUnsigned(number, high) <= 0));
    }

    static Term where(Operand operand, Predicate<Value> test) {
        return of(operand, new Operand.Literal(Value.flag(true)), (value, _) -> test.test(value));
    }

    private static Term of(Operand left, Operand right, BiPredicate<Value, Value> holds) {
        boolean readsState = left instanceof Operand.OfObject || right instanceof Operand.OfObject;
        boolean readsEvent = left instanceof Operand.OfEvent || right instanceof Operand.OfEvent;
        EventMask mask = left.mask().and(right.mask());
        return new Term(mask, readsState, !readsEvent, moment -> {
            List<Value> others = right.values(moment);
            for (Value value : left.values(moment)) {
                for (Value other : others) {
                    if (holds.test(value, other)) {
                        return true;
                    }
                }
            }
            return false;
        });
    }

    private static BiPredicate<Value, Value> ordered(IntPredicate wanted) {
        return (left, right) -> {
            OptionalLong a = left.asLong();
            OptionalLong b = right.asLong();
            return a.isPresent() && b.isPresent() && wanted.test(Long.compareUnsigned(a.getAsLong(), b.getAsLong()));
        };
    }
}
