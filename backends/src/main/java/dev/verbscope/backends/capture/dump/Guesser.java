package dev.verbscope.backends.capture.dump;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Field;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.layout.Ranking;
import dev.verbscope.model.layout.Ranking.Candidate;
import dev.verbscope.model.ring.RingRanking;
import dev.verbscope.model.timeline.Structure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Settles by plausibility what the text leaves open: the layout, the byte order, and where one dump ends. */
final class Guesser {
    private static final int MOST_RIVALS = 8;
    /** The bits of evidence that it takes to overturn the usual reading. */
    private static final double MARGIN = 6;

    /** Fewer bytes than this fit some layout whichever way round they are read. */
    private static final int LEAST_EVIDENCE = 16;

    private static final int SMALLEST_PART = 32;
    private static final int LONGEST_LOST_START = 512;
    private static final int FULL_RANKINGS = 200;

    private final Catalog catalog;
    private final @Nullable Layout wished;
    private final Map<Integer, Set<String>> winnersBySize = new HashMap<>();
    private final Map<Integer, Integer> rankingsBySize = new HashMap<>();
    private Bytes ranked = Bytes.EMPTY;
    private List<Candidate> ranking = List.of();

    Guesser(Catalog catalog, @Nullable Layout wished) {
        this.catalog = catalog;
        this.wished = wished;
    }

    /** What to call a structure of a layout. Contexts share a name, so that a later one replaces an earlier. */
    static String name(Layout layout) {
        return layout.kind() == Layout.Kind.QP_CONTEXT ? "QP context" : layout.title();
    }

    /** The most plausible of some readings, marked as a guess if there is more than one. The first is the usual. */
    static Structure best(Catalog catalog, List<Structure> readings) {
        Structure best = readings.getFirst();
        if (readings.size() == 1) {
            return best;
        }
        double most = score(catalog, best) + MARGIN;
        for (Structure reading : readings.subList(1, readings.size())) {
            double score = score(catalog, reading);
            if (score > most) {
                best = reading;
                most = score;
            }
        }
        String layout = best.layout();
        List<String> rivals = readings.stream()
                .map(Structure::layout)
                .filter(id -> id != null && !id.equals(layout))
                .distinct()
                .toList();
        return new Structure(best.name(), layout, best.bytes(), true, rivals, best.note());
    }

    private static double score(Catalog catalog, Structure reading) {
        return Ranking.of(catalog.get(Objects.requireNonNull(reading.layout())), reading.bytes())
                .score();
    }

    Structure guess(Bytes bytes) {
        List<Candidate> candidates = candidates(bytes);
        if (candidates.isEmpty() || candidates.getFirst().score() <= 0) {
            List<String> sized = candidates.stream()
                    .map(Candidate::layout)
                    .filter(layout -> layout.size() == bytes.length())
                    .map(Layout::id)
                    .toList();
            return new Structure("Bytes", null, bytes, false, sized, "No layout fits these bytes well.");
        }
        Layout best = candidates.getFirst().layout();
        List<String> rivals = candidates.stream()
                .skip(1)
                .filter(each -> each.score() > 0 || each.layout().size() == bytes.length())
                .limit(MOST_RIVALS)
                .map(each -> each.layout().id())
                .distinct()
                .toList();
        return new Structure(name(best), best.id(), bytes, true, rivals, "");
    }

    private List<Candidate> candidates(Bytes bytes) {
        if (!bytes.equals(ranked)) {
            ranking = wished != null ? List.of(RingRanking.fit(wished, bytes)) : rank(bytes);
            ranked = bytes;
        }
        return ranking;
    }

    /** Trying every layout takes milliseconds, so a log full of dumps of one size keeps to those that have won. */
    private List<Candidate> rank(Bytes bytes) {
        Set<String> winners = winnersBySize.computeIfAbsent(bytes.length(), _ -> new LinkedHashSet<>());
        if (rankingsBySize.merge(bytes.length(), 1, Integer::sum) > FULL_RANKINGS) {
            List<Candidate> likely = winners.stream()
                    .map(id -> RingRanking.fit(catalog.get(id), bytes))
                    .sorted(Comparator.comparingDouble(Candidate::score).reversed())
                    .toList();
            // Noise has no zeros to speak of; anything else that fits no winner may be a new kind.
            boolean noise = IntStream.range(0, bytes.length())
                            .filter(at -> bytes.get(at) == 0)
                            .count()
                    < bytes.length() / 8;
            if (noise || (!likely.isEmpty() && likely.getFirst().score() > bytes.length() / 2.0)) {
                return likely;
            }
        }
        List<Candidate> all = RingRanking.of(catalog, bytes);
        all.stream()
                .limit(1)
                .filter(best -> best.score() > 0)
                .forEach(best -> winners.add(best.layout().id()));
        return all;
    }

    private double score(Bytes bytes) {
        List<Candidate> candidates = candidates(bytes);
        return candidates.isEmpty()
                ? 0
                : Math.max(candidates.getFirst().score(), wished == null ? 0 : Double.NEGATIVE_INFINITY);
    }

    /** The block as it is likeliest to be meant, where the text does not settle its start or its byte order. */
    Block likeliest(Block block) {
        Block ordered = inLikelierOrder(block);
        if (ordered.skipped() == 0 || ordered.skipped() > LONGEST_LOST_START) {
            return ordered;
        }
        // Its first rows were left out, or the structure lies at that offset of something larger.
        Block whole = ordered.fromOffsetZero();
        return score(whole.bytes()) > Math.max(0, score(ordered.bytes())) ? whole : ordered;
    }

    private Block inLikelierOrder(Block block) {
        if (block.spelling().certain() || (wished == null && block.bytes().length() < LEAST_EVIDENCE)) {
            return block;
        }
        Block usual = block;
        // Words are mostly printed as their driver reads them.
        if (wished != null && block.spelling().group() >= 4 && block.spelling().order() != order(wished)) {
            usual = block.reversed();
        }
        Block other = usual.reversed();
        return score(other.bytes()) > score(usual.bytes()) + MARGIN ? other : usual;
    }

    private static Order order(Layout layout) {
        List<Bits> words = layout.allFields().stream()
                .map(Field::bits)
                .filter(bits -> bits != null && bits.wordBytes() > 1)
                .toList();
        return words.stream().filter(Bits::bigEndian).count() * 2 > words.size() ? Order.BIG : Order.LITTLE;
    }

    /** A blank line between rows that have no offsets may part two dumps, or mean nothing. */
    List<Block> parts(Block block) {
        var parts = new ArrayList<Block>();
        int from = 0;
        long line = block.first().number();
        for (Block.Break gap : block.breaks()) {
            parts.add(block.part(from, gap.offset() - from, line));
            from = gap.offset();
            line = gap.line();
        }
        parts.add(block.part(from, block.bytes().length() - from, line));
        boolean sized = parts.size() > 1
                && parts.stream().allMatch(part -> isWhole(part.bytes().length()));
        if (!sized) {
            return List.of(block);
        }
        if (wished != null || !isWhole(block.bytes().length())) {
            return parts;
        }
        double apart = parts.stream()
                .mapToDouble(part -> score(likeliest(part).bytes()))
                .sum();
        boolean large = parts.stream()
                        .map(part -> part.bytes().length())
                        .min(Comparator.naturalOrder())
                        .orElse(0)
                >= 2 * SMALLEST_PART;
        return large && apart > score(likeliest(block).bytes()) ? parts : List.of(block);
    }

    private boolean isWhole(int length) {
        return wished != null
                ? length == wished.size()
                : length >= SMALLEST_PART && catalog.summaries().stream().anyMatch(layout -> layout.size() == length);
    }
}
