package dev.verbscope.model.ring;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.layout.Ranking;
import dev.verbscope.model.layout.Ranking.Candidate;
import dev.verbscope.model.ring.DumpedRings.RxeHeader;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.SlotStatus;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Ranks layouts for bytes that may be one structure, or a ring of them. */
public final class RingRanking {
    /** So much of a ring is enough to tell its entries by. */
    private static final int SAMPLE = 1024;
    /** No single structure that we know is larger. */
    private static final int LARGEST_STRUCTURE = 576;

    /** The bits of evidence in each byte of a blank slot: about what a zero gives any layout that expects one. */
    private static final double BLANK_BYTE = 0.4;

    /** The same for an owner byte that the driver set in a blank slot, and that no other layout would expect. */
    private static final double PRESET_OWNER = 9;

    private RingRanking() {}

    /** The candidates, best first. Those for which {@link DumpedRings#isRing} holds were scored as rings. */
    public static List<Candidate> of(Catalog catalog, Bytes bytes) {
        if (RxeHeader.of(bytes).isPresent()) {
            return sorted(catalog.summaries().stream()
                    .filter(summary -> summary.id().startsWith("rxe."))
                    .map(summary -> catalog.get(summary.id()))
                    .filter(layout -> layout.ring() != null
                            && layout.size()
                                    <= RxeHeader.of(bytes).orElseThrow().slotBytes())
                    .map(layout -> fit(layout, bytes))
                    .toList());
        }
        var candidates = new ArrayList<>(Ranking.of(catalog, bytes));
        candidates.removeIf(each -> DumpedRings.isRing(each.layout(), bytes) && written(each.layout(), bytes) > 1);
        // Reading every layout takes a moment, so rings are tried only where no single structure fits well.
        boolean settled = !candidates.isEmpty() && candidates.getFirst().score() > bytes.length() / 2.0;
        if (!settled && bytes.length() >= 64 && bytes.length() % 16 == 0) {
            for (Layout layout : catalog.all()) {
                boolean queue = List.of(Layout.Kind.CQE, Layout.Kind.WQE, Layout.Kind.EVENT, Layout.Kind.COMMAND)
                        .contains(layout.kind());
                if (queue
                        && DumpedRings.isRing(layout, bytes)
                        && written(layout, bytes) > (bytes.length() > LARGEST_STRUCTURE ? 0 : 2)) {
                    candidates.add(fit(layout, bytes));
                }
            }
            return sorted(candidates);
        }
        return candidates;
    }

    private static List<Candidate> sorted(List<Candidate> candidates) {
        return candidates.stream()
                .sorted(Comparator.comparingDouble(Candidate::score).reversed())
                .toList();
    }

    private static int written(Layout layout, Bytes bytes) {
        return DumpedRings.infer(layout, bytes.slice(0, SAMPLE)).spans().stream()
                .mapToInt(span -> span.count() / span.slotsPerEntry())
                .sum();
    }

    /** How well one layout fits: as a ring, if the bytes are enough for one. Blank slots favour every layout alike. */
    public static Candidate fit(Layout layout, Bytes bytes) {
        if (!DumpedRings.isRing(layout, bytes)) {
            return Ranking.of(layout, bytes);
        }
        Optional<RxeHeader> header = RxeHeader.of(bytes);
        Ring ring = DumpedRings.infer(layout, header.isPresent() ? bytes : bytes.slice(0, SAMPLE));
        int slots = Math.min(ring.contents().length(), 4 * SAMPLE) / ring.slotBytes();
        double score = 0;
        for (int slot = 0; slot < slots; slot += ring.spanOf(slot).slotsPerEntry()) {
            Bytes entry = ring.entry(slot).bytes();
            int length = ring.status(slot) == SlotStatus.EMPTY ? 0 : Math.min(layout.lengthOf(entry), entry.length());
            // A slot may be wider than its entry, which is no fault if the rest is blank.
            Bytes rest = entry.slice(length, entry.length());
            boolean padded = length == 0 || rest.equals(Bytes.of(new byte[rest.length()]));
            score += length == 0
                    ? 0
                    : Ranking.of(layout, padded ? entry.slice(0, length) : entry)
                            .score();
            score += padded ? BLANK_BYTE * rest.length() : 0;
            score += length == 0 && !entry.equals(Bytes.of(new byte[entry.length()])) ? PRESET_OWNER : 0;
        }
        boolean orderly = ring.indices().number(Ring.PRODUCER).isPresent()
                || layout.ring() == null
                || layout.ring().owner() == null;
        return new Candidate(layout, orderly ? score : score - ring.contents().length());
    }
}
