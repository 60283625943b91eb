package dev.verbscope.model.timeline.condition;

import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectState;
import java.util.List;
import java.util.Locale;

/** enters(STATE), changed(NAME) and written(...). */
final class Functions {
    static final List<String> NAMES = List.of("enters", "changed", "written");

    private static final List<String> STATES =
            List.of("RESET", "INIT", "RTR", "RTS", "SQD", "SQE", "ERR", "DOWN", "ARMED", "ACTIVE", "ACTIVE_DEFER");
    private static final EventMask WRITES = EventMask.of(EventKind.MEMORY_WRITE);

    private Functions() {}

    static Term call(Token name, List<Token> arguments) {
        return switch (name.text().toLowerCase(Locale.ROOT)) {
            case "enters" -> enters(only(name, arguments, "a state, as in enters(ERR)"));
            case "changed" -> changed(only(name, arguments, "a name, as in changed(qp.sq_psn)"));
            case "written" -> written(name, arguments);
            default -> throw name.error("no function is called " + name.text() + Words.suggestion(name.text(), NAMES));
        };
    }

    private static Token only(Token name, List<Token> arguments, String what) {
        if (arguments.size() != 1) {
            throw name.error(name.text() + " takes " + what);
        }
        return arguments.getFirst();
    }

    private static Term enters(Token argument) {
        String state = Literals.of(argument).display().toUpperCase(Locale.ROOT);
        if (!STATES.contains(state)) {
            throw argument.error("no state is called " + argument.text() + Words.suggestion(state, STATES));
        }
        return Term.ofEvent(
                EventMask.of(EventKind.STATE_CHANGE),
                moment -> moment.event()
                        .fields()
                        .text(Keys.TO)
                        .filter(state::equals)
                        .isPresent());
    }

    private static Term changed(Token argument) {
        if (!(Names.resolve(argument.text()) instanceof Operand.OfObject value)) {
            throw argument.error("say whose it is: qp.%1$s, counter.%1$s or ctx.%1$s".formatted(argument.text()));
        }
        return new Term(
                EventMask.ALL, true, false, moment -> moment.changes().stream().anyMatch(value::changedIn));
    }

    private static Term written(Token name, List<Token> arguments) {
        if (arguments.size() == 2) {
            long address = number(arguments.get(0));
            long length = number(arguments.get(1));
            return Term.ofEvent(WRITES, moment -> overlaps(moment.event(), address, length));
        } else if (arguments.size() != 1 && arguments.size() != 3) {
            throw name.error("written takes (ADDRESS, LENGTH), (REGION) or (REGION, OFFSET, LENGTH)");
        }
        String region = arguments.getFirst().text();
        long offset = arguments.size() == 1 ? 0 : number(arguments.get(1));
        long length = arguments.size() == 1 ? Long.MAX_VALUE : number(arguments.get(2));
        return new Term(
                WRITES,
                true,
                false,
                moment -> WRITES.accepts(moment.event())
                        && moment.objects().stream()
                                .filter(object ->
                                        object.id().equals(moment.event().subject()) && isCalled(object, region))
                                .flatMapToLong(object -> object.attributes().number(Keys.ADDRESS).stream())
                                .anyMatch(start -> overlaps(moment.event(), start + offset, length)));
    }

    private static boolean isCalled(ObjectState object, String name) {
        return object.id().name().equalsIgnoreCase(name)
                || object.attributes()
                        .text(Keys.NAME)
                        .filter(name::equalsIgnoreCase)
                        .isPresent();
    }

    /** Compares distances, which cannot overflow at the top of the address space. */
    private static boolean overlaps(Event write, long address, long length) {
        long start = write.fields().number(Keys.ADDRESS).orElse(0);
        long count = write.fields().number(Keys.LENGTH).orElse(0);
        return count != 0
                && length != 0
                && (Long.compareUnsigned(start - address, length) < 0
                        || Long.compareUnsigned(address - start, count) < 0);
    }

    static long number(Token token) {
        return Literals.number(token.text()).orElseThrow(() -> token.expected("a number"));
    }
}
