package dev.verbscope.backends.capture.pcap;

import dev.verbscope.backends.capture.pcap.CaptureIndex.Block;
import dev.verbscope.backends.capture.pcap.file.Dissector;
import dev.verbscope.backends.capture.pcap.file.FrameReader;
import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.backends.capture.pcap.file.Spool;
import dev.verbscope.backends.capture.pcap.flow.Analyzer;
import dev.verbscope.backends.capture.pcap.flow.CaptureClock;
import dev.verbscope.backends.capture.pcap.flow.Flow;
import dev.verbscope.backends.capture.pcap.flow.Happening;
import dev.verbscope.backends.capture.pcap.flow.Ledger;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.timeline.packet.WireTally;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The first reading of a capture, from end to end. It allocates nothing for a healthy packet. */
final class Indexer implements Consumer<Happening> {
    /** A block is read again whole, so it is short, unless saving its many flows would outweigh it. */
    private static final int LEAST_BLOCK = 2048;

    private static final int EVENTS_FOR_A_FLOW = 64;
    private static final int LONGEST_BLOCK = 1 << 18;
    private static final int FRAMES_BETWEEN_REPORTS = 1 << 15;
    private static final long PUBLISH_NANOS = 50_000_000;
    /** The answer that held packets wait for is usually the very next thing that tcpdump writes. */
    private static final long PATIENCE_NANOS = 200_000_000;

    private static final Symptom[] SYMPTOMS = Symptom.values();

    private final CaptureTimeline timeline;
    private final CaptureIndex index;
    private final InputStream in;
    private final @Nullable Feed feed;
    private final @Nullable Spool spool;
    private final Packet packet = new Packet();
    private final Dissector dissector = new Dissector(packet);
    private final CaptureClock clock = new CaptureClock();
    private final Ledger ledger;
    private final Analyzer analyzer;
    private final Lookahead lookahead;
    private final RecentRequests requests = new RecentRequests();
    private final WireTally tally = new WireTally();

    private Block block = new Block(0, 0, 0, null, clock, new long[CaptureIndex.SEVERITIES]);
    private long unknownLinks;
    private long publishedAt = System.nanoTime();

    /** {@code feed} is null for a file that can be read again. */
    Indexer(CaptureTimeline timeline, InputStream in, @Nullable Feed feed) {
        this.timeline = timeline;
        this.in = in;
        this.feed = feed;
        index = timeline.index;
        spool = feed == null ? null : new Spool(timeline.store);
        ledger = new Ledger(index.directions, 0, 0, clock, this);
        analyzer = new Analyzer(ledger, packet, true);
        lookahead = new Lookahead(packet, analyzer, after -> {
            if (counted()) {
                endBlock(after);
            }
        });
    }

    Status run(Progress progress, long length) throws IOException {
        if (feed != null && feed.pipe()) {
            timeline.setStatus(Status.FOLLOWING);
        }
        FrameReader reader = FrameReader.open(in, this::beforeRead);
        begin(0, bookmark(reader));
        Status status = Status.DONE;
        try {
            readAll(reader, progress, length);
        } catch (EOFException e) {
            status = broken("is cut short", reader, "");
        } catch (IOException e) {
            status = progress.cancelled() ? Status.DONE : broken("cannot be read on", reader, ": " + e.getMessage());
        } catch (InputException e) {
            status = broken("cannot be read on", reader, ": " + e.reason());
        } finally {
            publish(true);
        }
        if (unknownLinks > 0 && unknownLinks == tally.frames) {
            throw new InputException("its link type " + packet.frame.linkType
                    + " is none of Ethernet, Linux cooked, raw IP, ERF and InfiniBand");
        }
        ledger.endBlock();
        begin(block.number() + 1, null);
        analyzer.finish();
        publish(true);
        return status;
    }

    private Status broken(String how, FrameReader reader, String why) {
        return Status.partial("The capture " + how + " at byte " + Quantities.grouped(reader.position())
                + ", after frame " + Quantities.grouped(tally.frames) + why + ". All that came before is here.");
    }

    private void readAll(FrameReader reader, Progress progress, long length) throws IOException {
        try {
            while (readSome(reader)) {
                publish(false);
                progress.advance(feed == null ? reader.position() : feed.position(), length);
            }
        } catch (IOException e) {
            lookahead.flush();
            throw e;
        }
        lookahead.flush();
    }

    /** Returns whether there is more. */
    private boolean readSome(FrameReader reader) throws IOException {
        for (int i = 0; i < FRAMES_BETWEEN_REPORTS; i++) {
            if (!reader.next(packet.frame)) {
                return false;
            }
            read(reader);
        }
        return true;
    }

    private void read(FrameReader reader) throws IOException {
        Dissector.Outcome outcome = dissector.dissect();
        if (tally.frames++ == 0) {
            clock.start(packet.frame.time);
            block.clock().start(packet.frame.time);
            timeline.setSource(timeline.source().withEpoch(packet.frame.time));
        }
        if (outcome != Dissector.Outcome.RDMA) {
            tally.unreadable += outcome == Dissector.Outcome.CUT ? 1 : 0;
            tally.pauses += outcome == Dissector.Outcome.PAUSE ? 1 : 0;
            unknownLinks += outcome == Dissector.Outcome.UNKNOWN_LINK ? 1 : 0;
            return;
        }
        tally.untimed += packet.frame.timed ? 0 : 1;
        if (spool != null) {
            spool.add(packet);
        }
        if (!lookahead.isEmpty() || !analyzer.next()) {
            lookahead.add(bookmark(reader));
        } else if (counted()) {
            endBlock(bookmark(reader));
        }
    }

    /** Counts the packet that has been analysed, and tells whether it fills its block. */
    private boolean counted() {
        tally.packets++;
        tally.unchecked += packet.check == Packet.Check.UNCHECKED ? 1 : 0;
        long events = ledger.index() - block.first();
        return events >= LEAST_BLOCK && events >= Math.min(LONGEST_BLOCK, EVENTS_FOR_A_FLOW * ledger.changedFlows());
    }

    private FrameReader.Bookmark bookmark(FrameReader reader) {
        return spool == null ? reader.bookmark() : spool.bookmark();
    }

    private void endBlock(FrameReader.Bookmark next) {
        index.put(asFarAsRead());
        ledger.endBlock();
        begin(block.number() + 1, next);
    }

    private void begin(int number, FrameReader.@Nullable Bookmark bookmark) {
        block = new Block(
                number, ledger.index(), ledger.index(), bookmark, clock.copy(), new long[CaptureIndex.SEVERITIES]);
    }

    private Block asFarAsRead() {
        return new Block(
                block.number(),
                block.first(),
                ledger.index(),
                block.bookmark(),
                block.clock(),
                block.kinds().clone());
    }

    /** A pipe that falls silent, or only trickles, must show what it has brought. */
    private void beforeRead() {
        try {
            if (feed != null && !lookahead.isEmpty() && feed.staysSilent(PATIENCE_NANOS)) {
                lookahead.flush();
            }
            if (feed != null && feed.pipe() && (feed.wouldWait() || System.nanoTime() - publishedAt > PUBLISH_NANOS)) {
                publish(true);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Unless {@code all}, the newest events stay hidden, since answers yet to come may name their senders. */
    private void publish(boolean all) throws IOException {
        if (spool != null) {
            spool.flush();
        }
        index.put(asFarAsRead());
        index.publish(all ? ledger.index() : block.first());
        timeline.grew(tally.copy());
        publishedAt = System.nanoTime();
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // as EventMask reads them
    public void accept(Happening seen) {
        block.kinds()[seen.severity.ordinal()] |= EventMask.bit(seen.kind);
        long cause = seen.cause;
        if (cause == Event.NO_CAUSE && seen.causeDirection != null) {
            cause = requests.find(seen.causeDirection, (int) seen.causePsn);
        }
        if (cause != Event.NO_CAUSE) {
            index.setCause(seen.index, cause);
        }
        if (seen.kind == EventKind.PACKET && packet.opcode.request()) {
            requests.put(seen.flow.direction, packet.psn, seen.index);
        }
        if (seen.symptoms != 0) {
            count(seen);
        }
    }

    private void count(Happening seen) {
        for (long bits = seen.symptoms; bits != 0; bits &= bits - 1) {
            Symptom symptom = SYMPTOMS[Long.numberOfTrailingZeros(bits)];
            tally.add(symptom, seen.amountOf(symptom), seen.index);
        }
        if (seen.shows(Symptom.TIMEOUT)) {
            tally.timeoutNanos += seen.waited;
        } else if (seen.waited != Flow.NONE && seen.kind == EventKind.PACKET) {
            tally.rnrNanos += seen.waited;
        }
    }
}
