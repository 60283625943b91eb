package dev.verbscope.app.views.rings;

import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.SlotStatus;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where each slot lies round a dial. A large ring of which only the start has been used would look blank, so that start
 * is magnified and the unused rest is folded into the last part of the turn.
 *
 * @param magnified how many slots, from slot 0, are not folded
 */
record DialScale(int slots, int magnified) {
    /** The part of a turn that folded slots take. */
    private static final double FOLD = 0.2;

    private static final int FEWEST = 8;

    static DialScale of(ShownRing shown) {
        Ring ring = shown.ring();
        int used = Stream.concat(
                        ring.spans().stream()
                                .filter(span -> span.status() != SlotStatus.EMPTY)
                                .map(span -> span.first() + span.count()),
                        Stream.of(Ring.PRODUCER, Ring.CONSUMER)
                                .map(name -> shown.index(name).orElse(0)))
                .reduce(0, Math::max);
        // In powers of two, so that the scale stays put for many steps.
        int wanted = Math.max(FEWEST, 2 * Integer.highestOneBit(used));
        return new DialScale(ring.slots(), wanted <= ring.slots() / 8 ? wanted : ring.slots());
    }

    boolean folds() {
        return magnified < slots;
    }

    /** The stretches of slots that each have one scale. */
    List<SlotWindow> parts() {
        var start = new SlotWindow(slots, 0, magnified);
        return folds() ? List.of(start, new SlotWindow(slots, magnified, slots - magnified)) : List.of(start);
    }

    /** How far round a place in the ring is, in turns from the top. A place past the last slot is on the next turn. */
    double turn(double slot) {
        double laps = Math.floor(slot / slots);
        double within = slot - laps * slots;
        return laps
                + (within <= magnified
                        ? within / magnified * open()
                        : open() + (within - magnified) / (slots - magnified) * FOLD);
    }

    int slotAt(double turn) {
        double within = turn - Math.floor(turn);
        double slot = within < open()
                ? within / open() * magnified
                : magnified + (within - open()) / FOLD * (slots - magnified);
        return Math.min((int) slot, slots - 1);
    }

    private double open() {
        return folds() ? 1 - FOLD : 1;
    }
}
