package dev.verbscope.backends.capture.pcap.flow;

import java.util.List;
import java.util.stream.Stream;

/**
 * The requests of a flow, or the responses to them, that may be lost before the capture point and may yet turn up.
 *
 * @param givenUp the PSNs that were taken for lost
 * @param count how many packets that was, less those that have turned up
 * @param passedOver each stretch of PSNs that was absent when those around it were sent again, and not seen since
 */
record Losses(PsnRanges givenUp, long count, List<PsnRanges> passedOver) {
    static final Losses NONE = new Losses(PsnRanges.EMPTY, 0, List.of());

    private static final int MOST_STRETCHES = 32;

    Losses passOver(long from, long to) {
        Stream<PsnRanges> kept = passedOver.stream().skip(passedOver.size() < MOST_STRETCHES ? 0 : 1);
        return new Losses(
                givenUp,
                count,
                Stream.concat(kept, Stream.of(PsnRanges.EMPTY.with(from, to))).toList());
    }

    int timesPassedOver(long psn) {
        int times = 0;
        for (int i = 0; i < passedOver.size(); i++) {
            times += passedOver.get(i).contains(psn) ? 1 : 0;
        }
        return times;
    }

    /** Forgets that these PSNs were passed over. */
    Losses seen(long from, long to) {
        List<PsnRanges> left = passedOver.stream()
                .map(stretch -> stretch.without(from, to))
                .filter(stretch -> !stretch.isEmpty())
                .toList();
        return new Losses(givenUp, count, left);
    }

    Losses giveUp(PsnRanges psns, long packets) {
        return new Losses(givenUp.with(psns), count + packets, passedOver);
    }

    boolean gaveUp(long psn) {
        return count > 0 && givenUp.contains(psn);
    }

    boolean awaits(long psn) {
        return gaveUp(psn) || timesPassedOver(psn) > 0;
    }

    /** A packet has come late. Its PSN stays given up, since it may have been taken for lost more than once. */
    Losses cameLate(long psn, long end) {
        return new Losses(givenUp, count - (gaveUp(psn) ? 1 : 0), seen(psn, end).passedOver);
    }
}
