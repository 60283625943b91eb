package dev.verbscope.model.scenario;

import dev.verbscope.model.verbs.Verbs;
import org.jspecify.annotations.Nullable;

/** Reads what idle devices have to tell, as an application would: asynchronous events, completions and QP states. */
record Collector(
        Scenario scenario, Rig rig, Caller caller, @Nullable Observer observer) {
    void collect() {
        if (!rig.hasNews()) {
            return;
        }
        for (int side = 0; side < scenario.sides().size(); side++) {
            int news = rig.takeNews(side);
            if ((news & Rig.EVENTS) != 0) {
                Verbs verbs = rig.device(side);
                for (var event = verbs.nextEvent(); event.isPresent(); event = verbs.nextEvent()) {
                    if (observer != null) {
                        observer.event(side, event.get());
                    }
                }
            }
            if ((news & Rig.COMPLETIONS) != 0 && scenario.autoPoll()) {
                empty(side);
            }
            if ((news & Rig.STATES) != 0 && observer != null) {
                observer.lookAtStates(side, caller);
            }
        }
    }

    /** Polls every CQ until it is empty, whether or not the scenario polls by itself. */
    void emptyAll() {
        for (int side = 0; side < scenario.sides().size(); side++) {
            empty(side);
        }
    }

    private void empty(int side) {
        caller.poll(side, false, Integer.MAX_VALUE);
        if (scenario.sides().get(side).receiveCq() != Side.SHARED) {
            caller.poll(side, true, Integer.MAX_VALUE);
        }
    }
}
