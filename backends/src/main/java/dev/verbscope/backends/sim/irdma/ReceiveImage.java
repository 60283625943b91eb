package dev.verbscope.backends.sim.irdma;

import dev.verbscope.backends.sim.transport.PackedImage;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.verbs.ReceiveRequest;

/** A receive queue or an SRQ, whose entries all have the size of the largest. */
final class ReceiveImage extends PackedImage<ReceiveRequest> {
    private static final Layout LAYOUT = Catalog.builtIn("irdma.wqe.recv");
    private static final Bits VALID = LAYOUT.bits("valid");

    private final Generation generation;

    ReceiveImage(Generation generation, Quanta size) {
        super(LAYOUT.id(), size.depth() >> size.shift(), Quanta.BYTES << size.shift(), 1);
        this.generation = generation;
    }

    /** Where an entry starts, as completions count. */
    int quantum(long position) {
        return slot(position) * (slotBytes / Quanta.BYTES);
    }

    @Override
    protected void encode(long position, ReceiveRequest request, long slot, int size) {
        byte[] page = blank(slot, 1);
        Fragments.write(generation, request.sges(), 0, phase(slot), page, base(slot));
        VALID.set(page, base(slot), phase(slot));
    }
}
