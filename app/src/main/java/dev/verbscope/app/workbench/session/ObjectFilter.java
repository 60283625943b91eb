package dev.verbscope.app.workbench.session;

import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectState;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Picks objects by typed words, all of which must be found, in any letter case. A word is looked for in the object's
 * path and its {@link #summary}; a number also matches the object's own number in either base; and {@code name=value}
 * matches any attribute.
 */
public final class ObjectFilter {
    private static final List<String> TELLING = List.of(Keys.NAME, Keys.TYPE, Keys.DRIVER, Keys.COMMAND);

    private final List<Predicate<ObjectState>> tests;

    private ObjectFilter(List<Predicate<ObjectState>> tests) {
        this.tests = tests;
    }

    public static ObjectFilter of(String typed) {
        return new ObjectFilter(Pattern.compile("\\s+")
                .splitAsStream(typed.replaceAll("\\s*=+\\s*", "="))
                .filter(word -> !word.isEmpty())
                .map(ObjectFilter::test)
                .toList());
    }

    private static Predicate<ObjectState> test(String word) {
        int sign = word.indexOf('=');
        if (sign > 0) {
            String name = word.substring(0, sign).toLowerCase(Locale.ROOT);
            String wanted = word.substring(sign + 1);
            OptionalLong number = number(wanted);
            return object ->
                    (number.isPresent() && number.equals(object.attributes().number(name)))
                            || object.attributes()
                                    .text(name)
                                    .filter(wanted::equalsIgnoreCase)
                                    .isPresent();
        }
        Predicate<String> found = Pattern.compile(word, Pattern.LITERAL | Pattern.CASE_INSENSITIVE)
                .asPredicate();
        OptionalLong number = number(word);
        if (number.isPresent()) {
            String hex = Quantities.hex(number.getAsLong());
            boolean prefix = word.regionMatches(true, 0, "0x", 0, 2);
            return object -> object.id().name().equals(hex)
                    || (prefix
                            ? found.test(object.id().name())
                            : object.id().name().equals(word))
                    || number.equals(object.attributes().number(Keys.PID));
        }
        return object -> found.test(object.id().toString()) || found.test(summary(object));
    }

    private static OptionalLong number(String word) {
        if (word.matches("0[xX]\\p{XDigit}{1,15}")) {
            return OptionalLong.of(Long.parseLong(word.substring(2), 16));
        }
        return word.matches("\\d{1,18}") ? OptionalLong.of(Long.parseLong(word)) : OptionalLong.empty();
    }

    public boolean isEmpty() {
        return tests.isEmpty();
    }

    public boolean accepts(ObjectState object) {
        for (Predicate<ObjectState> test : tests) {
            if (!test.test(object)) {
                return false;
            }
        }
        return true;
    }

    /** What tells an object from its siblings, and its state. */
    public static String summary(ObjectState object) {
        return (detail(object) + " " + object.attributes().text(Keys.STATE).orElse("")).strip();
    }

    /** Its name, type, driver and process, as far as it has them. */
    public static String detail(ObjectState object) {
        var words = new StringJoiner(" ");
        for (String name : TELLING) {
            object.attributes()
                    .text(name)
                    .filter(text -> !text.equals(object.id().name())
                            && !text.equals(object.id().root().name()))
                    .ifPresent(words::add);
        }
        return words.toString();
    }
}
