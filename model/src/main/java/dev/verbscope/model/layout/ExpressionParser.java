package dev.verbscope.model.layout;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.layout.Expression.Input;
import dev.verbscope.model.layout.Expression.Term;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.LongBinaryOperator;

/** Reads an {@link Expression}: C's operators, {@code x in (A, B)} and {@code sum(array)}. */
final class ExpressionParser {
    private static final int MAX_LENGTH = 500;

    /** Loosest first. Unlike in C, the bit operators bind tighter than comparisons, as people expect them to. */
    private static final List<List<String>> LEVELS = List.of(
            List.of("||"),
            List.of("&&"),
            List.of("==", "!=", "<=", ">=", "<", ">", "in"),
            List.of("|"),
            List.of("^"),
            List.of("&"),
            List.of("<<", ">>"),
            List.of("+", "-"),
            List.of("*", "/", "%"));

    private static final Set<String> PAIRS = Set.of("||", "&&", "==", "!=", "<=", ">=", "<<", ">>");

    /** The names that an expression may use. Lookups throw {@link InputException} for an unknown name. */
    interface Scope {
        Operand field(String name);

        List<Operand> elements(String array);

        /** The value of {@code i}, inside an array. */
        OptionalInt index();
    }

    record Operand(Input input, Enumeration names, Expression when) {}

    private final String text;
    private final Scope scope;
    private final Set<Input> inputs = new LinkedHashSet<>();
    /** The names of the last field read, which is what a constant such as RTS is being compared with. */
    private Enumeration names = Enumeration.NONE;

    private String token = "";
    private int position;

    private ExpressionParser(String text, Scope scope) {
        this.text = text;
        this.scope = scope;
    }

    static Expression parse(String text, Scope scope) {
        if (text.length() > MAX_LENGTH) {
            throw new InputException("an expression may have at most " + MAX_LENGTH + " characters");
        }
        var parser = new ExpressionParser(text, scope);
        parser.advance();
        Term term = parser.conditional();
        parser.expect("");
        return new Expression(text, term, List.copyOf(parser.inputs));
    }

    private Term conditional() {
        Term test = binary(0);
        if (!accept("?")) {
            return test;
        }
        Term yes = conditional();
        expect(":");
        Term no = conditional();
        return reader -> test.of(reader) != 0 ? yes.of(reader) : no.of(reader);
    }

    private Term binary(int level) {
        if (level == LEVELS.size()) {
            return unary();
        }
        Term left = binary(level + 1);
        while (LEVELS.get(level).contains(token)) {
            String operator = advance();
            left = operator.equals("in") ? membership(left) : combine(operator, left, binary(level + 1));
        }
        return left;
    }

    private Term membership(Term value) {
        expect("(");
        var members = new ArrayList<Term>();
        do {
            members.add(conditional());
        } while (accept(","));
        expect(")");
        return reader -> {
            long sought = value.of(reader);
            return truth(members.stream().anyMatch(member -> member.of(reader) == sought));
        };
    }

    private static Term combine(String operator, Term left, Term right) {
        if (operator.equals("&&")) {
            return reader -> truth(left.of(reader) != 0 && right.of(reader) != 0);
        }
        if (operator.equals("||")) {
            return reader -> truth(left.of(reader) != 0 || right.of(reader) != 0);
        }
        if (operator.equals("<<")) {
            return reader -> {
                long count = right.of(reader);
                return count >>> 6 == 0 ? left.of(reader) << count : reader.giveUp();
            };
        }
        LongBinaryOperator arithmetic = switch (operator) {
            case "==" -> (a, b) -> truth(a == b);
            case "!=" -> (a, b) -> truth(a != b);
            case "<" -> (a, b) -> truth(Long.compareUnsigned(a, b) < 0);
            case ">" -> (a, b) -> truth(Long.compareUnsigned(a, b) > 0);
            case "<=" -> (a, b) -> truth(Long.compareUnsigned(a, b) <= 0);
            case ">=" -> (a, b) -> truth(Long.compareUnsigned(a, b) >= 0);
            case "|" -> (a, b) -> a | b;
            case "^" -> (a, b) -> a ^ b;
            case "&" -> (a, b) -> a & b;
            case ">>" -> (a, b) -> b >>> 6 == 0 ? a >>> b : 0;
            case "+" -> (a, b) -> a + b;
            case "-" -> (a, b) -> a - b;
            case "*" -> (a, b) -> a * b;
            case "/" -> (a, b) -> b == 0 ? 0 : Long.divideUnsigned(a, b);
            default -> (a, b) -> b == 0 ? 0 : Long.remainderUnsigned(a, b);
        };
        return reader -> arithmetic.applyAsLong(left.of(reader), right.of(reader));
    }

    private Term unary() {
        if (accept("!")) {
            Term operand = unary();
            return reader -> truth(operand.of(reader) == 0);
        }
        if (accept("~")) {
            Term operand = unary();
            return reader -> ~operand.of(reader);
        }
        if (accept("(")) {
            Term inner = conditional();
            expect(")");
            return inner;
        }
        if (token.isEmpty() || !isWordCharacter(token.charAt(0))) {
            throw unexpected("a field or a number");
        }
        String word = advance();
        return word.equals("sum") && accept("(") ? sum() : named(word);
    }

    private Term named(String word) {
        if (Character.isDigit(word.charAt(0))) {
            return constant(Literals.number(word));
        }
        if (word.equals("i") && scope.index().isPresent()) {
            return constant(scope.index().getAsInt());
        }
        if (Character.isUpperCase(word.charAt(0)) && !names.isEmpty()) {
            return constant(names.named(word)
                    .orElseThrow(() -> new InputException(
                            "the field has no value named " + word + Words.suggestion(word, names.names())))
                    .value());
        }
        Operand field = scope.field(word);
        names = field.names();
        inputs.add(field.input());
        Bits bits = field.input().bits();
        return reader -> reader.read(bits);
    }

    private Term sum() {
        List<Operand> elements = scope.elements(advance());
        expect(")");
        elements.forEach(element -> inputs.add(element.input()));
        return reader -> {
            long total = 0;
            for (Operand element : elements) {
                boolean present = element.when().term().of(reader) != 0;
                total += present ? reader.read(element.input().bits()) : 0;
            }
            return total;
        };
    }

    private static Term constant(long value) {
        return _ -> value;
    }

    private static long truth(boolean value) {
        return value ? 1 : 0;
    }

    private boolean accept(String wanted) {
        boolean found = token.equals(wanted);
        if (found) {
            advance();
        }
        return found;
    }

    private void expect(String wanted) {
        if (!accept(wanted)) {
            throw unexpected(wanted.isEmpty() ? "an operator" : "'" + wanted + "'");
        }
    }

    private InputException unexpected(String wanted) {
        String found = token.isEmpty() ? "the end" : "'" + token + "'";
        return new InputException("expected " + wanted + " but found " + found + " in '" + text + "'");
    }

    /** Moves to the next token, and returns the one it leaves. */
    private String advance() {
        String left = token;
        while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
            position++;
        }
        int start = position;
        while (position < text.length() && isWordCharacter(text.charAt(position))) {
            position++;
        }
        if (position == start && position < text.length()) {
            boolean pair = position + 2 <= text.length() && PAIRS.contains(text.substring(position, position + 2));
            position += pair ? 2 : 1;
        }
        token = text.substring(start, position);
        return left;
    }

    private static boolean isWordCharacter(char c) {
        return Character.isLetterOrDigit(c) || "_.[]".indexOf(c) >= 0;
    }
}
