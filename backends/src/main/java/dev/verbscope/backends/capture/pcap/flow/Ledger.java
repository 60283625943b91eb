package dev.verbscope.backends.capture.pcap.flow;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.verbs.QpState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One reading's working copy of the flows, and the numbering of its events. A flow changes in ways that can be seen
 * only just before an event about it or its peer, so that every change belongs to the right event.
 */
public final class Ledger {
    static final Symptom[] SYMPTOMS = Symptom.values();

    final Directions directions;
    final CaptureClock clock;
    /** The packet being looked at, which conclusions may come before and after. */
    final Happening packet = new Happening();

    private final Happening conclusion = new Happening();
    private final Consumer<Happening> listener;
    private final List<Flow> changed = new ArrayList<>();
    private @Nullable Flow[] flows = new Flow[16];
    private int block;
    private long index;

    /** Begins at a block's first event. */
    public Ledger(Directions directions, int block, long index, CaptureClock clock, Consumer<Happening> listener) {
        this.directions = directions;
        this.block = block;
        this.index = index;
        this.clock = clock;
        this.listener = listener;
    }

    /** The index of the next event. */
    public long index() {
        return index;
    }

    /** How many flows have changed in this block. */
    public int changedFlows() {
        return changed.size();
    }

    /** Saves the flows that changed, and begins the next block. */
    public void endBlock() {
        for (Flow flow : changed) {
            flow.direction.save(block, flow);
            flows[flow.direction.number] = null;
        }
        changed.clear();
        block++;
    }

    /** Copies of the flows that this block has changed so far. */
    public List<Flow> changes() {
        return changed.stream().map(Flow::copy).toList();
    }

    /** A direction's flow as it stands, to read at once. */
    public Flow peek(Direction direction) {
        Flow flow = direction.number < flows.length ? flows[direction.number] : null;
        return flow != null ? flow : direction.before(block);
    }

    /** A direction's flow, to change. */
    Flow flow(Direction direction) {
        if (direction.number >= flows.length) {
            flows = Arrays.copyOf(flows, 2 * direction.number);
        }
        Flow flow = flows[direction.number];
        if (flow == null) {
            flow = direction.before(block).copy();
            flows[direction.number] = flow;
            changed.add(flow);
        }
        return flow;
    }

    /** The flow that answers another, if that is known by now. */
    @Nullable
    Flow peer(Flow flow) {
        Direction.Pair pair = flow.direction.pair();
        return pair == null || pair.since() > index ? null : flow(pair.peer());
    }

    /** Begins a conclusion about some PSNs, for {@link #emit}. */
    Happening conclude(Symptom symptom, Flow flow, long psn, long amount) {
        EventKind kind = switch (symptom) {
            case TIMEOUT, POSSIBLE_TIMEOUT -> EventKind.TIMER;
            case LOST_BEFORE, LOST_AFTER, LOST_RESPONSE -> EventKind.DROP;
            case MISSED -> EventKind.GAP;
            default -> EventKind.NOTE;
        };
        conclusion.begin(kind, flow).show(symptom);
        conclusion.psn = psn;
        conclusion.amount = amount;
        return conclusion;
    }

    void move(Flow flow, QpState to, Severity severity, String reason, long cause) {
        if (flow.state != to) {
            conclusion.begin(EventKind.STATE_CHANGE, flow).causedBy(cause);
            conclusion.from = flow.state;
            conclusion.severity = severity;
            conclusion.reason = reason;
            flow.state = to;
            emit(conclusion);
        }
    }

    /** Counts an event's symptoms, tells the listener, and returns the event's index. */
    long emit(Happening happening) {
        for (long bits = happening.symptoms; bits != 0; bits &= bits - 1) {
            Symptom symptom = SYMPTOMS[Long.numberOfTrailingZeros(bits)];
            happening.flow.count(symptom, happening.amountOf(symptom));
        }
        happening.index = index;
        happening.time = clock.now();
        listener.accept(happening);
        return index++;
    }

    /** The index of the last event, or {@link Event#NO_CAUSE}. */
    long last() {
        return index - 1;
    }
}
