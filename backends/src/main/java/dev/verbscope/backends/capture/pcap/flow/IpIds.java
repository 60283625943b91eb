package dev.verbscope.backends.capture.pcap.flow;

import dev.verbscope.backends.capture.pcap.file.Packet;
import java.util.Arrays;

/** The IPv4 ids of a QP's requests, or of its answers. If they count up, they give the order in which packets left. */
final class IpIds {
    /** When a packet left its sender, beside those that were seen before it. */
    enum Order {
        /** After all of them. */
        NEWEST,
        /** It is one of them. */
        COPY,
        /** Before the newest, and it is none of them. */
        LATE,
        /** So long before the newest that it may be either of the last two. */
        LATE_OR_COPY,
        UNKNOWN;

        boolean earlier() {
            return this != NEWEST && this != UNKNOWN;
        }
    }

    /** Ids further apart than this say nothing about order. */
    private static final int SPAN = 4096;
    /** After a longer silence, ids may have wrapped. A packet that is awaited gets more time. */
    private static final long NANOS = 20_000_000;

    private static final long AWAITED_NANOS = 1_000_000_000;
    private static final int REMEMBERED = 32;
    /** The small steps that make up for one that counts no packets. */
    private static final int STEPS_TO_TRUST = 5;

    // Ids are unwrapped, so that they compare plainly.
    private final int[] recent;
    private int slot;
    private int forgotten;
    private int newest;
    private int newestPsn;
    private long newestTime;
    private int step;
    private int stepsToTrust;

    IpIds(Packet first, long now) {
        recent = new int[REMEMBERED];
        forgotten = first.ipId - SPAN;
        Arrays.fill(recent, forgotten);
        advance(first.ipId, first, now);
    }

    IpIds(IpIds other) {
        recent = other.recent.clone();
        slot = other.slot;
        forgotten = other.forgotten;
        newest = other.newest;
        newestPsn = other.newestPsn;
        newestTime = other.newestTime;
        step = other.step;
        stepsToTrust = other.stepsToTrust;
    }

    /** Notes the next packet that is seen; {@code awaited} is whether a late one would be no surprise. */
    Order place(Packet packet, long now, boolean awaited) {
        int ahead = (short) (packet.ipId - newest);
        long silence = now - newestTime;
        boolean standsStill = ahead == 0 && packet.psn != newestPsn;
        if (ahead <= 0 && ahead > -SPAN && !standsStill) {
            boolean comparable = stepsToTrust == 0 && silence < (awaited ? AWAITED_NANOS : NANOS);
            return comparable ? behind(newest + ahead) : Order.UNKNOWN;
        }
        if (ahead > 0 && ahead < SPAN) {
            stepsToTrust = Math.max(0, stepsToTrust - 1);
        } else if (standsStill || silence < NANOS) {
            stepsToTrust = STEPS_TO_TRUST;
        }
        step = ahead & 0xffff;
        advance(newest + step, packet, now);
        return stepsToTrust == 0 ? Order.NEWEST : Order.UNKNOWN;
    }

    /** Whether the sender gave out any id between the newest and the one before it. */
    boolean leftRoom() {
        return step > 1;
    }

    private void advance(int id, Packet packet, long now) {
        newest = id;
        newestPsn = packet.psn;
        newestTime = now;
        remember(id);
    }

    private Order behind(int id) {
        for (int seen : recent) {
            if (seen == id) {
                return Order.COPY;
            }
        }
        boolean unseen = id - forgotten > 0;
        remember(id);
        return unseen ? Order.LATE : Order.LATE_OR_COPY;
    }

    private void remember(int id) {
        forgotten = recent[slot] - forgotten > 0 ? recent[slot] : forgotten;
        recent[slot] = id;
        slot = (slot + 1) % REMEMBERED;
    }
}
