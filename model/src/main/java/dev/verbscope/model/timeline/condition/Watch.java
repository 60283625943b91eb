package dev.verbscope.model.timeline.condition;

import dev.verbscope.model.timeline.Change;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An expression whose value is shown at the cursor: a name gives its values, and a condition yes or no. */
public final class Watch {
    private static final int MOST_READINGS = 16;

    /** {@code object} is null for a value of the event, and for a condition. */
    public record Reading(@Nullable ObjectId object, Value value) {}

    private final String text;
    private final Term term;
    private final @Nullable Operand name;

    private Watch(String text, Term term, @Nullable Operand name) {
        this.text = text;
        this.term = term;
        this.name = name;
    }

    /** Throws {@link ConditionException} with the position and the cause. */
    public static Watch parse(String text) {
        Term term = new Parser(text).whole();
        List<Token> tokens = Token.all(text);
        Token first = tokens.getFirst();
        boolean named = tokens.size() == 2
                && first.type() == Token.Type.WORD
                && Parser.keywords().noneMatch(first::is);
        return new Watch(text, term, named ? Names.resolve(first.text()) : null);
    }

    /** The values after an event, the selected object's first; none if nothing there has one. May be slow. */
    public List<Reading> read(Timeline timeline, long index, @Nullable ObjectId selected) {
        State state = timeline.stateAt(index);
        if (name instanceof Operand.OfObject operand) {
            return objects(state, selected)
                    .flatMap(object -> Stream.ofNullable(operand.read(object)).map(v -> new Reading(object.id(), v)))
                    .limit(MOST_READINGS)
                    .toList();
        }
        Optional<Event> event = timeline.event(index);
        if (event.isEmpty()) {
            return List.of();
        }
        var changes = new ArrayList<Change>();
        if (term.readsState()) {
            timeline.changes(index, index + 1, (_, made) -> changes.addAll(made));
        }
        var moment =
                new Moment(event.get(), changes, Condition.lineage(event.get().subject(), state::object));
        if (name != null) {
            return name.values(moment).stream()
                    .map(value -> new Reading(null, value))
                    .toList();
        }
        boolean holds = term.steady()
                ? objects(state, selected).anyMatch(object -> term.holdsOf(object, moment))
                : term.test().test(moment);
        return List.of(new Reading(null, Value.flag(holds)));
    }

    private static Stream<ObjectState> objects(State state, @Nullable ObjectId selected) {
        return Stream.concat(Stream.ofNullable(selected), state.ids().stream())
                .distinct()
                .flatMap(id -> state.object(id).stream());
    }

    @Override
    public String toString() {
        return text;
    }
}
