package dev.verbscope.model.timeline.condition;

import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.verbs.WcStatus;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Recursive descent over an expression. "not" binds tightest, then "and", which may be left out, then "or". */
final class Parser {
    static final int LONGEST = 2000;
    private static final int DEEPEST = 50;
    private static final List<String> FLAGS = List.of(Keys.NAK, Keys.RETRANSMISSION, Keys.QUIRK);

    private final List<Token> tokens;
    private final List<String> names = new ArrayList<>();
    private int at;
    private int depth;

    Parser(String text) {
        if (text.length() > LONGEST) {
            throw new ConditionException(LONGEST, "an expression may have at most " + LONGEST + " characters");
        }
        tokens = Token.all(text);
    }

    Term whole() {
        if (peek().type() == Token.Type.END) {
            return Term.ofEvent(EventMask.ALL, _ -> true);
        }
        Term term = or();
        if (peek().type() != Token.Type.END) {
            throw peek().error("unexpected " + peek().text());
        }
        return term;
    }

    /** The names that were compared. */
    List<String> names() {
        return List.copyOf(names);
    }

    /** Words that mean something on their own. */
    static Stream<String> keywords() {
        Stream<String> constants = Stream.concat(
                        Stream.of(EventKind.values()), Stream.of(Severity.ERROR, Severity.WARNING))
                .map(constant -> constant.name().toLowerCase(Locale.ROOT));
        return Stream.concat(constants, Functions.NAMES.stream().map(name -> name + "("));
    }

    private Term or() {
        Term term = and();
        while (accept("||", "or")) {
            term = term.or(and());
        }
        return term;
    }

    private Term and() {
        Term term = unary();
        while (accept("&&", "and") || (peek().isValue() && !peek().is("or")) || peek().is("!", "(")) {
            term = term.and(unary());
        }
        return term;
    }

    private Term unary() {
        if (++depth > DEEPEST) {
            throw peek().error("an expression may nest at most " + DEEPEST + " deep");
        }
        Term term;
        if (accept("!", "not")) {
            term = unary().not();
        } else if (accept("(")) {
            term = or();
            require(")");
        } else {
            term = simple(value("a name, a word or ("));
        }
        depth--;
        return term;
    }

    private Term simple(Token first) {
        if (first.type() == Token.Type.QUOTED) {
            return mentions(first.text());
        } else if (peek().is("(")
                && peek().position() == first.position() + first.text().length()) {
            return Functions.call(first, arguments());
        } else if (peek().is(Comparisons.SIGNS)) {
            return comparison(first, next());
        } else if (peek().is("in")
                && at + 2 < tokens.size()
                && tokens.get(at + 2).is("..")) {
            next();
            long low = Functions.number(value("a number"));
            require("..");
            return Comparisons.between(name(first), low, Functions.number(value("a number")));
        }
        return word(first);
    }

    private List<Token> arguments() {
        require("(");
        var arguments = new ArrayList<Token>();
        do {
            arguments.add(value("an argument"));
        } while (accept(","));
        require(")");
        return arguments;
    }

    private Term comparison(Token first, Token sign) {
        Token second = value("a value after " + sign.text());
        if (first.is("kind") && sign.is("==", "=")) {
            return ofMask(EventMask.of(known(EventKind.class, second)));
        } else if (first.is("severity")) {
            Value level = Value.number(known(Severity.class, second).ordinal());
            return Comparisons.of(name(first), sign, new Operand.Literal(level));
        }
        if (first.is(Keys.WC_STATUS) && sign.is("==", "=", "!=")) {
            refuseMisspeltStatus(second);
        }
        boolean named = second.type() == Token.Type.WORD && Names.isOfObject(second.text());
        Term term = Comparisons.of(name(first), sign, named ? name(second) : new Operand.Literal(Literals.of(second)));
        // Failed completions are never routine, so a search for them can pass over healthy traffic.
        boolean failure = first.is(Keys.WC_STATUS) && sign.is("!=") && second.is("SUCCESS", "0");
        return failure ? term.and(ofMask(EventMask.ALL.atLeast(Severity.NOTICE))) : term;
    }

    /** A word alone: a kind, a severity, a field that must be there, or else text to find in the summary. */
    private Term word(Token word) {
        if (word.is("error", "warning")) {
            return ofMask(EventMask.ALL.atLeast(known(Severity.class, word)));
        }
        Optional<EventKind> kind = constant(EventKind.class, word);
        if (kind.isPresent()) {
            return ofMask(EventMask.of(kind.get()));
        }
        String lower = word.text().toLowerCase(Locale.ROOT);
        if (FLAGS.contains(lower) || Names.isOfObject(lower) || lower.matches("[a-z]+\\.[a-z_.]+")) {
            return Comparisons.where(name(word), _ -> true);
        }
        return mentions(word.text());
    }

    private static Term mentions(String text) {
        return Term.ofEvent(
                EventMask.ALL, moment -> Literals.contains(moment.event().summary(), text));
    }

    private static Term ofMask(EventMask mask) {
        return Term.ofEvent(mask, _ -> true);
    }

    private Operand name(Token token) {
        names.add(token.text());
        return Names.resolve(token.text());
    }

    private static <E extends Enum<E>> Optional<E> constant(Class<E> type, Token token) {
        return Stream.of(type.getEnumConstants())
                .filter(constant -> constant.name().equalsIgnoreCase(token.text()))
                .findFirst();
    }

    private static <E extends Enum<E>> E known(Class<E> type, Token token) {
        List<String> choices = Stream.of(type.getEnumConstants())
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toList();
        return constant(type, token).orElseThrow(() -> token.expected(Words.list(choices, "or")));
    }

    private Token value(String what) {
        if (!peek().isValue()) {
            throw peek().expected(what);
        }
        return next();
    }

    private void require(String sign) {
        if (!accept(sign)) {
            throw peek().expected(sign);
        }
    }

    private boolean accept(String... choices) {
        boolean found = peek().is(choices);
        at += found ? 1 : 0;
        return found;
    }

    private Token peek() {
        return tokens.get(at);
    }

    private Token next() {
        return tokens.get(at++);
    }

    /** A log may name a status that verbs lacks, so only a word that is nearly one of verbs' is taken for a slip. */
    private static void refuseMisspeltStatus(Token word) {
        List<String> statuses =
                Arrays.stream(WcStatus.values()).map(WcStatus::name).toList();
        String typed = Literals.of(word).display().toUpperCase(Locale.ROOT);
        String suggestion = Words.suggestion(typed, statuses);
        if (!statuses.contains(typed) && !suggestion.isEmpty()) {
            throw word.error("no status is called " + word.text() + suggestion);
        }
    }
}
