package dev.verbscope.backends.sim.efa;

import dev.verbscope.backends.sim.transport.PackedImage;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.verbs.ReceiveRequest;
import dev.verbscope.model.verbs.Sge;

/** A receive queue, with a descriptor for each buffer of a request. */
final class ReceiveImage extends PackedImage<ReceiveRequest> {
    private static final Layout LAYOUT = Catalog.builtIn("efa.io.rx_desc");
    static final int SLOT_BYTES = LAYOUT.size();
    private static final Bits ID = LAYOUT.bits("req_id");
    private static final Bits ADDRESS_LOW = LAYOUT.bits("buf_addr_lo");
    private static final Bits ADDRESS_HIGH = LAYOUT.bits("buf_addr_hi");
    private static final Bits LENGTH = LAYOUT.bits("length");
    private static final Bits KEY = LAYOUT.bits("lkey_ctrl.lkey");
    private static final Bits FIRST = LAYOUT.bits("lkey_ctrl.first");
    private static final Bits LAST = LAYOUT.bits("lkey_ctrl.last");

    private final int requests;

    ReceiveImage(int requests, int sges) {
        super(LAYOUT.id(), descriptors(requests, sges), SLOT_BYTES, NO_PHASE);
        this.requests = Math.max(1, requests);
    }

    static int descriptors(int requests, int sges) {
        return roundUp(requests * Math.max(1, sges));
    }

    /** The place in the provider's table of wr_ids that a request has until it completes. */
    int id(long position) {
        return (int) (position % requests);
    }

    @Override
    protected int size(ReceiveRequest request) {
        return Math.max(1, request.sges().size());
    }

    @Override
    protected boolean describesEachSlot() {
        return true;
    }

    @Override
    protected void encode(long position, ReceiveRequest request, long slot, int size) {
        for (int i = 0; i < size; i++) {
            byte[] page = blank(slot + i, 1);
            int base = base(slot + i);
            ID.set(page, base, i == 0 ? id(position) : 0);
            FIRST.set(page, base, i == 0 ? 1 : 0);
            LAST.set(page, base, i == size - 1 ? 1 : 0);
            if (i < request.sges().size()) {
                Sge sge = request.sges().get(i);
                ADDRESS_LOW.set(page, base, sge.address());
                ADDRESS_HIGH.set(page, base, sge.address() >>> 32);
                LENGTH.set(page, base, Math.min(sge.length(), LENGTH.max()));
                KEY.set(page, base, sge.key());
            }
        }
    }
}
