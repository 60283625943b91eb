package dev.verbscope.model.timeline.condition;

import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.ObjectState;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A parsed part of a condition.
 *
 * @param mask at least the events that it can hold for
 * @param readsState whether it needs more than the event itself
 * @param steady whether it only compares objects' values, and so stays true for as long as they stay
 */
record Term(EventMask mask, boolean readsState, boolean steady, Predicate<Moment> test) {
    static Term ofEvent(EventMask mask, Predicate<Moment> test) {
        return new Term(mask, false, false, moment -> mask.accepts(moment.event()) && test.test(moment));
    }

    Term and(Term other) {
        return new Term(
                mask.and(other.mask), readsState || other.readsState, steady && other.steady, test.and(other.test));
    }

    Term or(Term other) {
        boolean both = steady && other.steady;
        Predicate<Moment> either = both ? test.or(other.test) : atEvents().or(other.atEvents());
        return new Term(mask.or(other.mask), readsState || other.readsState, both, either);
    }

    Term not() {
        return new Term(EventMask.ALL, readsState, steady, test.negate());
    }

    /** This as a whole condition, whose meaning no longer depends on what it is joined to. */
    Term picking() {
        return new Term(mask, readsState, false, atEvents());
    }

    /** The test for picking events: a steady term picks those that make it true of some object. */
    Predicate<Moment> atEvents() {
        if (!steady) {
            return test;
        }
        return moment -> moment.changes().stream()
                .anyMatch(change -> holdsOf(change.after(), moment) && !holdsOf(change.before(), moment));
    }

    boolean holdsOf(@Nullable ObjectState object, Moment moment) {
        return test.test(new Moment(moment.event(), List.of(), object == null ? List.of() : List.of(object)));
    }
}
