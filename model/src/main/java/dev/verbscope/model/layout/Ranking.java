package dev.verbscope.model.layout;

import dev.verbscope.model.base.Bytes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Guesses which layouts unlabelled bytes may have, from their size and their {@link Plausibility}. */
public final class Ranking {
    /** The widest slot that a shorter entry lies in with nothing after it. */
    private static final int WIDEST_SLOT = 256;

    /**
     * A layout that could fit.
     *
     * @param score how many bits of evidence favour it over no structure at all; below 0, the bytes look more like
     *     noise. Scores of different bytes compare if the bytes are equally many.
     */
    public record Candidate(Layout layout, double score) {}

    private Ranking() {}

    /**
     * The candidates, best first. Layouts that are larger than the bytes are read only if none of the right size fits
     * well, so that the usual case stays quick.
     */
    public static List<Candidate> of(Catalog catalog, Bytes bytes) {
        var candidates = new ArrayList<Candidate>();
        var larger = new ArrayList<Layout.Summary>();
        int used = usedLength(bytes);
        for (Layout.Summary summary : catalog.summaries()) {
            if (summary.size() > bytes.length()) {
                larger.add(summary);
            } else if (bytes.length() <= summary.maxSize() || (used <= summary.maxSize() && isSlot(bytes.length()))) {
                catalog.find(summary.id()).ifPresent(layout -> candidates.add(of(layout, bytes)));
            }
        }
        if (bytes.length() > 0
                && candidates.stream().noneMatch(candidate -> candidate.score() > bytes.length() / 2.0)) {
            larger.forEach(
                    summary -> catalog.find(summary.id()).ifPresent(layout -> candidates.add(of(layout, bytes))));
        }
        // Of two that fit equally, the one with fewer fields says more: it is not a choice among the others.
        candidates.sort(Comparator.comparingLong((Candidate candidate) -> -Math.round(candidate.score() * 2))
                .thenComparingInt(candidate -> candidate.layout().allFields().size()));
        return candidates;
    }

    /** How well one layout fits. */
    public static Candidate of(Layout layout, Bytes bytes) {
        return new Candidate(layout, new Plausibility(layout.decode(bytes), bytes.length()).score());
    }

    private static boolean isSlot(int length) {
        return length <= WIDEST_SLOT && length >= 16 && Integer.bitCount(length) == 1;
    }

    private static int usedLength(Bytes bytes) {
        int used = bytes.length();
        while (used > 0 && used > bytes.length() - WIDEST_SLOT && bytes.get(used - 1) == 0) {
            used--;
        }
        return used;
    }
}
