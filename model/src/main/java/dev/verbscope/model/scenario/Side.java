package dev.verbscope.model.scenario;

import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpCapacity;
import dev.verbscope.model.verbs.QpState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One host with one device.
 *
 * @param node its keys as written
 * @param state where its QPs start
 * @param attributes without the destination, and without an {@code rq_psn} that is left to match each peer
 * @param destination {@code dest_qp_num}, or null for each QP's peer
 * @param receiveCq entries, or {@link #SHARED}
 * @param peers for each of its QPs, the one at the other end
 */
public record Side(
        int index,
        String name,
        Node node,
        QpState state,
        QpAttributes attributes,
        @Nullable QpName destination,
        QpCapacity capacity,
        boolean signalAll,
        int sendCq,
        int receiveCq,
        @Nullable Srq srq,
        List<Region> regions,
        List<Window> windows,
        List<QpName> peers) {
    public static final int SHARED = -1;

    public record Srq(int requests, int sges) {}

    /** A memory region. Regions and windows of all sides share one run of indices. */
    public record Region(
            int index,
            int side,
            String name,
            int line,
            long address,
            int length,
            int access,
            int fill,
            boolean otherPd) {}

    public record Window(int index, int side, String name) {}

    /** A QP by side and position; or, with no side, by its bare number. */
    public record QpName(int side, int qp) {
        public static final int NO_SIDE = -1;
        /** A number that no device gives out. */
        public static final QpName NOBODY = new QpName(NO_SIDE, 0xabcde);
    }

    /** "b" for the first QP, "b:1" for the second. */
    public String qpName(int qp) {
        return qp == 0 ? name : name + ":" + qp;
    }
}
