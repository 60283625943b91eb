package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.Pages;
import dev.verbscope.backends.sim.core.Part;
import java.util.Arrays;

/** A piece of a host's memory, which one or more regions lie in. */
final class Area extends Part {
    final long address;
    Pages pages;

    private int[] regions = {};

    Area(long address, int length) {
        this.address = address;
        pages = new Pages(length);
    }

    void add(Region region) {
        regions = Arrays.copyOf(regions, regions.length + 1);
        regions[regions.length - 1] = region.handle();
    }

    /** Tells of a write to the first region that holds its start. */
    void written(long at, int length) {
        for (int handle : regions) {
            Region region = world.read(handle, Region.class);
            if (!region.gone() && region.holds(at, 1)) {
                region.written(world, at, length);
                return;
            }
        }
    }

    @Override
    public int[] shownBy() {
        return regions.clone();
    }

    @Override
    protected void unshare() {
        pages = pages.copy();
    }

    @Override
    protected long freeze() {
        return pages.freeze();
    }
}
