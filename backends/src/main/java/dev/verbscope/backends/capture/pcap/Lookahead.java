package dev.verbscope.backends.capture.pcap;

import dev.verbscope.backends.capture.pcap.file.Dissector;
import dev.verbscope.backends.capture.pcap.file.FrameReader.Bookmark;
import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.backends.capture.pcap.flow.Analyzer;
import java.util.ArrayDeque;
import java.util.function.Consumer;

/** Holds packets back, in order, while the analysis of the first of them waits for a later one. */
final class Lookahead {
    private static final int MOST_PACKETS = 2048;
    private static final int MOST_BYTES = 1 << 20;

    /** {@code after} is the place in the capture just behind it. */
    private record Held(Packet packet, Bookmark after) {}

    private final Packet packet;
    private final Dissector dissector;
    private final Analyzer analyzer;
    private final Consumer<Bookmark> analysed;
    private final ArrayDeque<Held> held = new ArrayDeque<>();
    private int bytes;

    /** The analyzer looks at {@code packet}; {@code analysed} is told of each one that it has taken from here. */
    Lookahead(Packet packet, Analyzer analyzer, Consumer<Bookmark> analysed) {
        this.packet = packet;
        this.analyzer = analyzer;
        this.analysed = analysed;
        dissector = new Dissector(packet);
    }

    boolean isEmpty() {
        return held.isEmpty();
    }

    /** Takes the packet that has just been dissected. */
    void add(Bookmark after) {
        Packet copy = packet.headersOnly();
        held.add(new Held(copy, after));
        bytes += copy.frame.end;
        if (analyzer.probe().settledBy(copy) || held.size() > MOST_PACKETS || bytes > MOST_BYTES) {
            release();
        }
    }

    /** Waits no longer for anything. */
    void flush() {
        while (!held.isEmpty()) {
            release();
        }
    }

    /** Lets the first packet go, and all after it up to one that has to wait in its turn. */
    private void release() {
        while (!held.isEmpty()) {
            Held first = held.getFirst();
            packet.frame.copyFrom(first.packet().frame);
            dissector.dissect();
            if (analyzer.next()) {
                held.removeFirst();
                bytes -= first.packet().frame.end;
                analysed.accept(first.after());
            } else if (held.stream().noneMatch(later -> analyzer.probe().settledBy(later.packet()))) {
                return;
            }
        }
    }
}
