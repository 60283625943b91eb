package dev.verbscope.model.scenario;

import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Timeline;
import java.util.List;
import java.util.Optional;

/** A simulation's ability to be acted on while paused, and to run again. Every method may replay, so none is for the FX thread. */
public interface Steering {
    /**
     * A packet in flight.
     *
     * @param number what {@code packet:} takes in an operation
     * @param event the index of the event of its sending
     */
    record InFlight(long number, long event) {}

    /** An engine, with a sentence on what it is. */
    record Engine(String name, String description) {}

    Scenario scenario();

    /** The engine that this ran on. */
    String engine();

    List<Engine> engines();

    /** The other engine that this run is first compared with. */
    String counterpart();

    /** The packets that an act at this event could reach, in the order in which they would arrive. */
    List<InFlight> inFlight(long index);

    /** The keys that name a QP in an operation, such as "side: a" or "side: b, qp: 3"; empty for any other object. */
    Optional<String> target(ObjectId qp);

    /**
     * The text of a scenario that runs as this one up to an event and until the devices are idle, then does an
     * operation, then goes on. Acts that lay later are gone, and so is {@code observed}.
     *
     * @param op in YAML, such as <code>{op: drop, packet: 3}</code>
     * @throws InputException if the operation is wrong
     */
    String branch(long index, String op);

    /**
     * Starts another simulation under the same title.
     *
     * @throws InputException if the text is wrong, or there is no such engine
     */
    Timeline rerun(String text, String engine);
}
