package dev.verbscope.app.views.qpstate;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.QpState;
import java.util.Arrays;
import java.util.Optional;

/** A move between two states, whether or not any call can make it. */
record Edge(QpState from, QpState to) {
    /** The move that an event made or asked for, if it names both states. */
    static Optional<Edge> of(Event event) {
        return state(event.fields(), Keys.FROM)
                .flatMap(from -> state(event.fields(), Keys.TO).map(to -> new Edge(from, to)));
    }

    static Optional<QpState> state(Values values, String key) {
        return values.text(key)
                .flatMap(name -> Arrays.stream(QpState.values())
                        .filter(each -> each.name().equals(name))
                        .findFirst());
    }

    @Override
    public String toString() {
        return from + " → " + to;
    }
}
