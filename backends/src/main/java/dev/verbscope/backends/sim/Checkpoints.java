package dev.verbscope.backends.sim;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A run's history: blocks of events, each with the run as it was at its start. When they grow too many or too heavy,
 * neighbours merge and new blocks get twice as long. One thread adds, and any may read.
 */
final class Checkpoints {
    /**
     * The events from {@code start.world.events()} up to {@code end}.
     *
     * @param kinds for each severity, the kinds of event among them
     * @param weight about the bytes that {@code start} alone keeps alive
     */
    @SuppressWarnings("ArrayRecordComponent") // never compared, never changed
    record Block(Run start, long end, long[] kinds, long weight) {
        long first() {
            return start.world.events();
        }
    }

    private static final int MOST_BLOCKS = 1024;
    private static final long BUDGET = 112L << 20;
    private static final long SHORT_WAIT = 1024;
    private static final long LONG_WAIT = 8192;
    private static final int MANY_IN_FLIGHT = 32;
    private static final long LONGEST_ON_A_GUESS = 1 << 18;
    private static final long BYTES_FOR_AN_EVENT = 16;
    private static final long LONGEST_FOR_WEIGHT = 1 << 15;

    /** Each part has a few versions however few checkpoints there are, so thinning cannot win that memory back. */
    private static final long BUDGET_FOR_A_PART = 8192;

    private volatile List<Block> blocks = List.of();
    private long length = 1024;
    private long weight;
    private Run open;
    private long openWeight;

    Checkpoints(Run run) {
        open = run.fork();
        run.world.freeze();
    }

    /** The count of events at which {@link #close} is next due. Where checkpoints are heavy, as with many QPs at work, they are further apart from the start. */
    long due() {
        return open.world.events() + Math.max(length, Math.min(LONGEST_FOR_WEIGHT, openWeight / BYTES_FOR_AN_EVENT));
    }

    /** A checkpoint keeps every packet in flight, so one that is due waits for the fabric to empty; longer if it is full. */
    static boolean worthClosing(Run run, long due) {
        int inFlight = run.fabric().inFlight();
        return inFlight <= 1 || run.world.events() >= due + (inFlight < MANY_IN_FLIGHT ? SHORT_WAIT : LONG_WAIT);
    }

    /** Makes blocks as long now as thinning would make them in a run of about so many events, which saves making the rest. */
    void expect(long events) {
        length = Math.max(length, Math.min(LONGEST_ON_A_GUESS, events / (MOST_BLOCKS / 2)));
    }

    /** Ends the open block, between two steps of the run, and opens the next. */
    void close(Run run) {
        var next = new ArrayList<>(blocks);
        next.add(new Block(open, run.world.events(), run.world.takeKinds(), openWeight));
        weight += openWeight;
        open = run.fork();
        openWeight = run.world.freeze();
        blocks =
                next.size() > MOST_BLOCKS || (weight > BUDGET + BUDGET_FOR_A_PART * run.world.size() && next.size() > 8)
                        ? thinned(next)
                        : next;
    }

    List<Block> blocks() {
        return blocks;
    }

    long end() {
        List<Block> all = blocks;
        return all.isEmpty() ? 0 : all.getLast().end();
    }

    /** The position in a list of the block that holds an event; the list's size if none does. */
    static int find(List<Block> all, long index) {
        int low = 0;
        for (int high = all.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (all.get(middle).end() <= index) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** What two checkpoints changed is often the same, so a merged block weighs as the heavier did. */
    private List<Block> thinned(List<Block> all) {
        var merged = new ArrayList<Block>();
        weight = 0;
        for (int i = 0; i < all.size(); i += 2) {
            Block one = all.get(i);
            Block other = all.get(Math.min(i + 1, all.size() - 1));
            long[] kinds = one.kinds().clone();
            Arrays.setAll(kinds, severity -> kinds[severity] | other.kinds()[severity]);
            merged.add(new Block(one.start(), other.end(), kinds, Math.max(one.weight(), other.weight())));
            weight += merged.getLast().weight();
        }
        length *= 2;
        return merged;
    }
}
