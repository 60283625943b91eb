package dev.verbscope.backends.capture.pcap;

import dev.verbscope.backends.capture.pcap.CaptureIndex.Block;
import dev.verbscope.backends.capture.pcap.file.ByteStore;
import dev.verbscope.backends.capture.pcap.file.Dissector;
import dev.verbscope.backends.capture.pcap.file.FrameReader;
import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.backends.capture.pcap.flow.Analyzer;
import dev.verbscope.backends.capture.pcap.flow.Happening;
import dev.verbscope.backends.capture.pcap.flow.Ledger;
import java.io.EOFException;
import java.io.IOException;

/** Reads one block again, and shows a visitor some of its events. */
final class Replay {
    /** Sees an event while the replay's packet and ledger stand at it; returns whether to go on. */
    interface Visitor {
        boolean visit(Replay replay, Happening seen);
    }

    final Block block;
    final Packet packet = new Packet();
    final Ledger ledger;

    private final long from;
    private final long to;
    private final Visitor visitor;
    private boolean wanted = true;

    Replay(CaptureIndex index, Block block, long from, long to, Visitor visitor) {
        this.block = block;
        this.from = from;
        this.to = Math.min(to, block.end());
        this.visitor = visitor;
        ledger = new Ledger(
                index.directions, block.number(), block.first(), block.clock().copy(), this::show);
    }

    /** Returns whether the visitor wants more. */
    boolean run(ByteStore store) throws IOException {
        var analyzer = new Analyzer(ledger, packet, false);
        FrameReader.Bookmark bookmark = block.bookmark();
        if (bookmark == null) {
            analyzer.finish();
            return wanted;
        }
        FrameReader reader = bookmark.resume(store);
        var dissector = new Dissector(packet);
        while (wanted && ledger.index() < to) {
            if (!reader.next(packet.frame)) {
                throw new EOFException();
            } else if (dissector.dissect() == Dissector.Outcome.RDMA) {
                analyzer.next();
            }
        }
        return wanted;
    }

    private void show(Happening seen) {
        if (wanted && seen.index >= from && seen.index < to) {
            wanted = visitor.visit(this, seen);
        }
    }
}
