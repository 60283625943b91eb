package dev.verbscope.backends.sim.rxe;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.verbs.Sge;
import java.util.List;

/** What rxe's three kinds of ring share. */
final class RxeRings {
    private static final int CACHE_LINE = 64;

    private RxeRings() {}

    /** An entry is padded to a cache line at least, and to a power of two. */
    static int slotBytes(int entryBytes) {
        return Math.max(CACHE_LINE, Integer.highestOneBit(2 * entryBytes - 1));
    }

    static Structure header(Ring ring) {
        var bytes = new byte[HeaderBits.LAYOUT.size()];
        HeaderBits.SLOT_BITS.set(bytes, 0, Integer.numberOfTrailingZeros(ring.slotBytes()));
        HeaderBits.MASK.set(bytes, 0, ring.slots() - 1);
        HeaderBits.PRODUCER.set(bytes, 0, ring.indices().number(Ring.PRODUCER).orElse(0));
        HeaderBits.CONSUMER.set(bytes, 0, ring.indices().number(Ring.CONSUMER).orElse(0));
        return new Structure(ring.name() + " header", HeaderBits.LAYOUT.id(), Bytes.of(bytes));
    }

    /** The accessors of the list of buffers that ends a send or receive entry. */
    record BufferBits(
            Bits length,
            Bits left,
            Bits sge,
            Bits count,
            Bits sgeOffset,
            Bits address,
            Bits sgeLength,
            Bits key,
            int stride) {
        static BufferBits of(Layout layout) {
            Bits address = layout.bits("dma.sge[0].addr");
            return new BufferBits(
                    layout.bits("dma.length"),
                    layout.bits("dma.resid"),
                    layout.bits("dma.cur_sge"),
                    layout.bits("dma.num_sge"),
                    layout.bits("dma.sge_offset"),
                    address,
                    layout.bits("dma.sge[0].length"),
                    layout.bits("dma.sge[0].lkey"),
                    layout.bits("dma.sge[1].addr").offset() - address.offset());
        }

        void writeTotals(List<Sge> sges, byte[] page, int base) {
            length.set(page, base, Sge.total(sges));
            left.set(page, base, Sge.total(sges));
            count.set(page, base, sges.size());
        }

        void writeList(List<Sge> sges, byte[] page, int base) {
            for (int i = 0; i < sges.size(); i++) {
                address.set(page, base + i * stride, sges.get(i).address());
                sgeLength.set(page, base + i * stride, sges.get(i).length());
                key.set(page, base + i * stride, sges.get(i).key());
            }
        }
    }

    /** Apart, since only a view of the state needs them. */
    private static final class HeaderBits {
        static final Layout LAYOUT = Catalog.builtIn("rxe.queue_buf");
        static final Bits SLOT_BITS = LAYOUT.bits("log2_elem_size");
        static final Bits MASK = LAYOUT.bits("index_mask");
        static final Bits PRODUCER = LAYOUT.bits("producer_index");
        static final Bits CONSUMER = LAYOUT.bits("consumer_index");
    }
}
