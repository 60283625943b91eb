package dev.verbscope.backends.sim.congestion;

/** The four that hns offers. */
public enum Algorithm {
    DCQCN(0, "A model of DCQCN, not as any device has tuned it."),
    LDCP(
            1,
            "An approximation of LDCP: the window rule of its published parameters, with marks echoed in the BECN bit."),
    HC3(
            2,
            "An approximation: HC3's algorithm is not published, so its parameters drive a window that aims at 95% load."),
    DIP(3, "Our model of DCQCN, with one context for all of a device's QPs to one destination.");

    /** Its number in upstream's create request, and its bit in openEuler's and in what a device offers. */
    final int index;
    /** What about it is our model. */
    final String note;

    Algorithm(int index, String note) {
        this.index = index;
        this.note = note;
    }

    /** Whether it sets a window from acknowledgements, and not a rate from notifications. */
    boolean windowed() {
        return this == LDCP || this == HC3;
    }
}
