package dev.verbscope.app.open;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.timeline.Timeline;

/** A scenario, which opens as its simulation. */
final class ScenarioFormat implements Format {
    @Override
    public boolean recognises(Input input) {
        return Scenario.resembles(new String(input.head(Input.HEAD), UTF_8));
    }

    @Override
    public Timeline open(Input input) {
        return Sources.simulate(input.name(), input.text(Scenario.LARGEST), null);
    }
}
