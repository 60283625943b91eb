package dev.verbscope.backends.sim.congestion;

import dev.verbscope.backends.sim.core.Part;
import dev.verbscope.backends.sim.core.Table;

/** DIP's contexts on one device: the handle of each, by the side that it sends to. */
final class Destinations extends Part {
    Table<Integer> contexts = new Table<>();

    @Override
    protected void unshare() {
        contexts = contexts.copy();
    }
}
