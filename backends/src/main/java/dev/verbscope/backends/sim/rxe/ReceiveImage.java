package dev.verbscope.backends.sim.rxe;

import dev.verbscope.backends.sim.transport.SlotImage;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.verbs.ReceiveRequest;

/** A receive queue or an SRQ. The kernel works on a copy of an entry, so a slot never changes once posted. */
final class ReceiveImage extends SlotImage<ReceiveRequest> {
    private static final Layout LAYOUT = Catalog.builtIn("rxe.recv_wqe");
    private static final RxeRings.BufferBits BUFFERS = RxeRings.BufferBits.of(LAYOUT);
    private static final Bits ID = LAYOUT.bits("wr_id");

    ReceiveImage(int slots, int room) {
        super(LAYOUT.id(), slots, RxeRings.slotBytes(LAYOUT.size() + room));
    }

    @Override
    protected void encode(long position, ReceiveRequest request, byte[] page, int base) {
        ID.set(page, base, request.id());
        BUFFERS.writeTotals(request.sges(), page, base);
        BUFFERS.writeList(request.sges(), page, base);
    }
}
