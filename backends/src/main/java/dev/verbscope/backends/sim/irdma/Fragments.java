package dev.verbscope.backends.sim.irdma;

import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.verbs.Sge;
import java.util.List;

/** The list of buffers in a send or receive entry: one in the first quantum, and two in each after it. */
final class Fragments {
    private static final Layout LAYOUT = Catalog.builtIn("irdma.wqe");
    private static final Bits ADDRESS = LAYOUT.bits("frag_to[0]");
    private static final Bits KEY = LAYOUT.bits("frag_stag[0]");
    private static final Bits LENGTH = LAYOUT.bits("frag_len[0]");
    private static final Bits POLARITY = LAYOUT.bits("frag_valid[0]");
    private static final Bits MORE = LAYOUT.bits("addfragcnt");
    private static final int SECOND = LAYOUT.bits("frag_to[1]").offset();
    private static final int STRIDE = LAYOUT.bits("frag_to[2]").offset() - SECOND;

    private Fragments() {}

    static int quanta(int fragments) {
        return fragments / 2 + 1;
    }

    /** Writes the buffers from place {@code first} on, into an entry that is zero, and their count into its header. */
    static void write(Generation generation, List<Sge> sges, int first, int polarity, byte[] page, int base) {
        int count = first + sges.size();
        for (int place = first; place < count; place++) {
            Sge sge = sges.get(place - first);
            int at = base + offset(place);
            ADDRESS.set(page, at, sge.address());
            KEY.set(page, at, sge.key());
            LENGTH.set(page, at, sge.length());
            POLARITY.set(page, at, polarity);
        }
        // Every quantum must end in the polarity, so an even list gets an empty buffer. Only GEN2 counts it.
        boolean filled = count % 2 == 0;
        if (filled) {
            POLARITY.set(page, base + offset(count), polarity);
        }
        MORE.set(page, base, count == 0 ? 0 : filled && generation == Generation.GEN2 ? count : count - 1);
    }

    private static int offset(int place) {
        return place == 0 ? 0 : SECOND + (place - 1) * STRIDE;
    }
}
