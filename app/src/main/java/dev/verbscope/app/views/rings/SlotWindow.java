package dev.verbscope.app.views.rings;

/** The neighbouring slots of a ring that the strip shows. Like the ring, it may run over the end and on from slot 0. */
record SlotWindow(int slots, int first, int count) {
    private static final int FEWEST = 2;

    SlotWindow {
        count = Math.clamp(count, Math.min(FEWEST, slots), slots);
        first = count == slots ? 0 : Math.floorMod(first, slots);
    }

    static SlotWindow around(int slots, int slot, int count) {
        return new SlotWindow(slots, slot - count / 2, count);
    }

    /** How many slots lie between the window's first and this one. */
    int offsetOf(int slot) {
        return Math.floorMod(slot - first, slots);
    }

    int slotAt(int offset) {
        return Math.floorMod(first + offset, slots);
    }

    boolean shows(int slot) {
        return offsetOf(slot) < count;
    }

    SlotWindow moved(int by) {
        return new SlotWindow(slots, first + by, count);
    }

    /** Magnified by a factor, with one slot staying where it is. */
    SlotWindow zoomed(double factor, int slot) {
        int next = (int) (factor > 1 ? Math.floor(count / factor) : Math.min(slots, Math.ceil(count / factor)));
        int kept = Math.max(next, FEWEST);
        double share = shows(slot) ? (offsetOf(slot) + 0.5) / count : 0.5;
        return new SlotWindow(slots, slot - (int) (share * kept), kept);
    }

    /** This window, or one of its size that shows the slot. */
    SlotWindow showing(int slot) {
        if (shows(slot)) {
            return this;
        } else if (offsetOf(slot) == count) {
            return moved(1);
        }
        return offsetOf(slot) == slots - 1 ? moved(-1) : around(slots, slot, count);
    }
}
