package dev.verbscope.backends.sim.irdma;

import dev.verbscope.backends.sim.transport.QueueImage;

/** What differs between the two generations, by the driver's constants. */
enum Generation {
    GEN2("irdma.qpc.roce.gen2", "irdma.aeqe", 13, 101, 8, 255, 127),
    GEN3("irdma.qpc.roce.gen3", "irdma.aeqe.gen3", 14, 216, 16, 64, 64);

    final String contextLayout;
    final String eventLayout;
    final int fragments;
    final int inlineBytes;
    final int leastRequests;
    final int outgoingReads;
    final int incomingReads;

    Generation(
            String contextLayout,
            String eventLayout,
            int fragments,
            int inlineBytes,
            int leastRequests,
            int outgoingReads,
            int incomingReads) {
        this.contextLayout = contextLayout;
        this.eventLayout = eventLayout;
        this.fragments = fragments;
        this.inlineBytes = inlineBytes;
        this.leastRequests = leastRequests;
        this.outgoingReads = outgoingReads;
        this.incomingReads = incomingReads;
    }

    /** The code of the hardware's room for incoming reads: twice those asked for, rounded up; if that is too many, the least. */
    int irdCode(int reads) {
        int entries = reads == 0 ? 4 : QueueImage.roundUp(2 * reads);
        if (this == GEN3) {
            return entries > 4096 ? 0 : Math.max(0, Integer.numberOfTrailingZeros(entries) - 2);
        }
        return switch (entries) {
            case 8, 16 -> 1;
            case 32, 64 -> 2;
            case 128 -> 3;
            case 256 -> 4;
            default -> 0;
        };
    }

    /** The room that a code stands for. */
    int irdEntries(int code) {
        return this == GEN3 ? 4 << code : code <= 2 ? 4 << (2 * code) : 16 << code;
    }
}
