package dev.verbscope.model.timeline.condition;

import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Change;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Timeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An expression that picks events: a breakpoint, a filter or a search. Hand it to {@link Search}. */
public final class Condition implements Search.Matcher {
    private final String text;
    private final Term term;
    private final List<String> names;

    private Condition(String text, Term term, List<String> names) {
        this.text = text;
        this.term = term;
        this.names = names;
    }

    /**
     * Blank text picks every event.
     *
     * @throws ConditionException with the position and the cause
     */
    public static Condition parse(String text) {
        var parser = new Parser(text);
        return new Condition(text, parser.whole(), parser.names());
    }

    /** Names and keywords to offer while the user types, given what the source has. */
    public static NavigableSet<String> vocabulary(State state) {
        NavigableSet<String> words = Names.general();
        Parser.keywords().forEach(words::add);
        Names.collect(state, null, words);
        return words;
    }

    /** This condition, on the wanted events only. */
    public Condition within(EventMask wanted) {
        return new Condition(text, Term.ofEvent(wanted, _ -> true).and(term.picking()), names);
    }

    /** Picks what either picks, in one pass. */
    public Condition or(Condition other) {
        var both = new ArrayList<>(names);
        both.addAll(other.names);
        return new Condition(
                "(" + text + ") || (" + other.text + ")", term.picking().or(other.term), both);
    }

    /** Whether this looks at objects, and not only at events. */
    public boolean readsState() {
        return term.readsState();
    }

    /** At least the events that this can pick. */
    public EventMask mask() {
        return term.mask();
    }

    /**
     * Sources bring names of their own, so an unknown one is no error. This says which was not recognised, to show
     * when nothing matches.
     */
    public Optional<String> doubt(State state) {
        NavigableSet<String> known = vocabulary(state);
        return names.stream()
                .filter(name -> known.stream().noneMatch(name::equalsIgnoreCase))
                .findFirst()
                .map(name ->
                        name + " is not a name known here" + Words.suggestion(name.toLowerCase(Locale.ROOT), known));
    }

    @Override
    public void matches(Timeline timeline, long from, long to, Predicate<Event> visitor) {
        Predicate<Moment> test = term.atEvents();
        if (!term.readsState()) {
            timeline.scan(from, to, term.mask(), event -> {
                return !test.test(new Moment(event, List.of(), List.of())) || visitor.test(event);
            });
            return;
        }
        // Following state is the slow way, so it starts only at an event that could match.
        for (Event start : timeline.events(from, to, term.mask(), 1)) {
            State before = timeline.stateAt(start.index() - 1);
            var since = new HashMap<ObjectId, Optional<ObjectState>>();
            Function<ObjectId, Optional<ObjectState>> now = id -> since.computeIfAbsent(id, before::object);
            timeline.changes(start.index(), to, (event, changes) -> {
                for (Change change : changes) {
                    since.put(change.id(), Optional.ofNullable(change.after()));
                }
                return !test.test(new Moment(event, changes, lineage(event.subject(), now))) || visitor.test(event);
            });
        }
    }

    /** An object and its parents. */
    static List<ObjectState> lineage(@Nullable ObjectId id, Function<ObjectId, Optional<ObjectState>> state) {
        var objects = new ArrayList<ObjectState>(3);
        for (ObjectId each = id; each != null; each = each.parent()) {
            state.apply(each).ifPresent(objects::add);
        }
        return objects;
    }

    @Override
    public String toString() {
        return text;
    }
}
