package dev.verbscope.model.scenario;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@link Player} does next: its place among the operations, through repeats, and among the interrupts. */
final class Agenda {
    /** A place in a list of operations, inside the repeat that holds it. */
    private record Position(
            List<Op> ops, int next, long lapsLeft, @Nullable Position outer) {}

    long opsDone;
    int interruptsBegun;

    private final List<Scenario.Interrupt> interrupts;
    private Position position;

    Agenda(Scenario scenario) {
        interrupts = scenario.interrupts();
        position = new Position(scenario.ops(), 0, 1, null);
    }

    Agenda(Agenda from) {
        opsDone = from.opsDone;
        interruptsBegun = from.interruptsBegun;
        interrupts = from.interrupts;
        position = from.position;
    }

    /** Steps out of repeats that are over. */
    boolean hasOp() {
        while (position.next() == position.ops().size()) {
            Position outer = position.outer();
            if (outer == null) {
                return false;
            }
            position =
                    position.lapsLeft() > 1 ? new Position(position.ops(), 0, position.lapsLeft() - 1, outer) : outer;
        }
        return true;
    }

    /** Call {@link #hasOp} first. An observer knows an operation by its place outside all repeats. */
    Op takeOp(@Nullable Observer observer) {
        if (observer != null && position.outer() == null) {
            observer.during(position.next());
        }
        Op op = position.ops().get(position.next());
        position = new Position(position.ops(), position.next() + 1, position.lapsLeft(), position.outer());
        return op;
    }

    void enter(Action.Repeat repeat) {
        if (repeat.times() > 0) {
            position = new Position(repeat.ops(), 0, repeat.times(), position);
        }
    }

    boolean hasInterrupt() {
        return interruptsBegun < interrupts.size();
    }

    /** Whether the next interrupt has cut in by this turn of the operation under way. */
    boolean interruptDue(long turns) {
        if (!hasInterrupt()) {
            return false;
        }
        Scenario.Interrupt next = interrupts.get(interruptsBegun);
        return opsDone > next.afterOps() || (opsDone == next.afterOps() && turns >= next.afterTurns());
    }

    Op takeInterrupt() {
        return interrupts.get(interruptsBegun++).op();
    }
}
