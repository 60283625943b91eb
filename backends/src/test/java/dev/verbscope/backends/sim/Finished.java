package dev.verbscope.backends.sim;

import dev.verbscope.model.scenario.Observed;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Status;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A simulation that has ended, kept open so that a test can replay it. */
record Finished(Simulation simulation, Status status) {
    static Finished on(String engine, String text) {
        Simulation simulation = Simulation.start("test", text, engine);
        return new Finished(simulation, simulation.awaitEnd());
    }

    JsonNode observed() {
        return JsonMapper.shared().readTree(Observed.spell(simulation.observe()));
    }

    List<Event> events(EventKind... kinds) {
        return simulation.events(
                0, simulation.end(), kinds.length == 0 ? EventMask.ALL : EventMask.of(kinds), Integer.MAX_VALUE);
    }

    /** One member of every row of a part of {@code observed}, such as "/completions/a.send_cq". */
    List<String> column(String part, String key) {
        return observed()
                .at(part)
                .valueStream()
                .map(row -> row.path(key).asString())
                .toList();
    }

    ObjectState named(long index, String name) {
        State state = simulation.stateAt(index);
        return state.ids().stream()
                .map(id -> state.object(id).orElseThrow())
                .filter(object -> object.attributes().text(Keys.NAME).equals(Optional.of(name)))
                .findFirst()
                .orElseThrow();
    }
}
