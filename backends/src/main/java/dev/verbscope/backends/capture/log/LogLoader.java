package dev.verbscope.backends.capture.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.backends.capture.dump.Dump;
import dev.verbscope.backends.capture.dump.DumpReader;
import dev.verbscope.backends.capture.dump.Lines;
import dev.verbscope.backends.capture.dump.Wishes;
import dev.verbscope.backends.capture.tool.Listings;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.LookAhead;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.WholeText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Fills a journal with a text's dumps and messages, in the order of their lines. */
public final class LogLoader implements DumpReader.Listener {
    /**
     * Loading stops here rather than let the oldest events, among them the first error, age out. An event that brings
     * new objects keeps 2.5 KiB, and explaining it takes as much again.
     */
    private static final long MOST_EVENTS =
            Math.min(1_000_000, Runtime.getRuntime().maxMemory() / (6 << 10));

    private static final long MOST_BYTES =
            Math.min(512L << 20, Runtime.getRuntime().maxMemory() / 8);
    /** A text up to this size is kept, so that it can be shown even if it came from a pipe. */
    private static final int REPORT = 1 << 20;
    /** How many lines after an irdma context its command may come. */
    private static final int COMMAND_WITHIN = 200;

    private static final class Full extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final Journal journal;
    private final Entries entries;
    private final DumpEvents dumpEvents;
    private final Deque<Dump> dumps = new ArrayDeque<>();
    private final Deque<MessageLines.Found> messages = new ArrayDeque<>();
    private final MessageLines messageLines = new MessageLines(messages::addLast);
    private final ListingLines listingLines = new ListingLines();

    private long bytes;
    private long reached;
    private boolean unrecognised;

    private LogLoader(Journal journal) {
        this.journal = journal;
        entries = new Entries(journal);
        dumpEvents = new DumpEvents(entries);
    }

    /** Loads in the background, and closes the stream. {@code size} is its length, or 0 if that is not known. */
    public static Journal open(String name, InputStream stream, long size) {
        var journal = new Journal(new Source(name, Origin.TEXT, "log"), Long.MAX_VALUE);
        journal.onStop(() -> Thread.startVirtualThread(() -> close(stream)));
        journal.start(progress -> {
            try (stream) {
                return new LogLoader(journal).load(stream, size, progress);
            }
        });
        return journal;
    }

    private static void close(InputStream stream) {
        try {
            stream.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Status load(InputStream stream, long size, Progress progress) throws IOException {
        var ahead = LookAhead.of(stream);
        byte[] head = ahead.head(REPORT);
        boolean small = ahead.exhausted() && head.length < REPORT;
        String text = small ? new String(head, UTF_8) : "\0";
        if (text.indexOf(0) < 0) {
            journal.addAbility((WholeText) () -> new ByteArrayInputStream(head));
        }

        try {
            DumpReader.Outcome outcome = DumpReader.read(ahead, size, Wishes.NONE, progress, this);
            if (outcome.binary() && unrecognised) {
                throw new InputException("not a scenario, dump, log, capture or recording");
            }
            messageLines.finish();
            release(Long.MAX_VALUE);
            entries.finish();
            InputException unreadable = outcome.unreadable().orElse(null);
            if (unreadable != null && journal.end() == 0) {
                throw unreadable;
            }
            Status listed = addListings(listingLines.text());
            if (journal.end() == 0) {
                journal.append(Event.of(
                        EventKind.NOTE,
                        "No hex dump and no known RDMA message in " + Words.count(outcome.lines(), "line")));
            }
            if (unreadable != null) {
                return Status.partial("Left out the dump at line " + unreadable.line() + ", and any like it: "
                        + unreadable.reason() + ".");
            }
            return outcome.cutShort()
                    ? Status.partial("The compressed file breaks off at line " + outcome.lines() + ".")
                    : listed;
        } catch (Full full) {
            entries.finish();
            return Status.partial("Stopped at line " + Quantities.grouped(reached) + ": a log's timeline holds "
                    + Quantities.grouped(MOST_EVENTS) + " events and " + Quantities.bytes(MOST_BYTES)
                    + " of dumps. 'verbscope decode' has no such limit.");
        }
    }

    private Status addListings(String text) {
        Listings listings = Listings.parse(Entries.HOST, text);
        List<ObjectState> listed = listings.latest();
        for (ObjectState object : listed) {
            entries.update(
                    object.id(),
                    known -> object.withStructures(known.structures())
                            .withAttributes(known.attributes().toBuilder()
                                    .putAll(object.attributes())
                                    .build()));
        }
        if (!listed.isEmpty()) {
            journal.append(Event.of(
                    EventKind.REFRESH, "The listings in the text show " + Words.count(listed.size() - 1L, "object")));
        }
        return listings.status();
    }

    @Override
    public void dump(Dump dump) {
        // Structures are sparse; a binary file that has no layout and hardly a zero is something else.
        unrecognised = dump.structure().layout() == null
                && !dump.structure().bytes().slice(0, 4096).hex().contains("0".repeat(16));
        dumps.addLast(dump);
    }

    @Override
    public void line(Lines lines, long heldFrom) {
        listingLines.accept(lines);
        messageLines.accept(lines);
        if (!dumps.isEmpty() || !messages.isEmpty()) {
            release(Math.min(lines.number() + 1, Math.min(heldFrom, messageLines.heldFrom())));
        }
    }

    @Override
    public void paused(long heldFrom) {
        messageLines.finish();
        release(heldFrom);
        journal.setStatus(Status.FOLLOWING);
    }

    /** Appends what lies before a line, by which everything has been found. */
    private void release(long before) {
        while (true) {
            Dump dump = dumps.peekFirst();
            MessageLines.Found message = messages.peekFirst();
            if (message != null
                    && message.line().number() < before
                    && (dump == null || message.line().number() <= dump.line())) {
                reached = message.line().number();
                entries.message(messages.removeFirst());
            } else if (dump == null || dump.line() >= before) {
                return;
            } else if (dumps.size() == 1 && before - dump.line() <= COMMAND_WITHIN && IrdmaQps.isContext(dump)) {
                return;
            } else {
                dumps.removeFirst();
                Dump next = dumps.peekFirst();
                reached = dump.line();
                long count = journal.end();
                dumpEvents.add(dump, next != null && next.line() - dump.line() <= COMMAND_WITHIN ? next : null);
                bytes += journal.end() > count ? dump.structure().bytes().length() : 0;
            }
            if (journal.end() >= MOST_EVENTS || bytes > MOST_BYTES) {
                throw new Full();
            }
        }
    }
}
