package dev.verbscope.backends.capture.pcap;

import dev.verbscope.model.wire.Operation;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/**
 * Go-back-N writes over a link with a capture point in its middle, written apart from the analysis and the simulator,
 * and counting what it did. As a program, it makes the benchmark's captures.
 */
public final class LossyLink {
    private static final int PACKETS_IN_A_MESSAGE = 8;

    double lossBefore;
    double lossAfter;
    double missed;

    long lostBefore;
    long lostAfter;
    long missedByCapture;
    long naks;
    long timeouts;
    long repeats;
    long packets;

    private final Wiretap tap;
    private final Random random;
    private final int[] psns;

    LossyLink(Wiretap tap, long seed, int connections) {
        this.tap = tap;
        random = new Random(seed);
        psns = random.ints(connections, 0, 1 << 24).toArray();
    }

    /** Arguments: the file, the packets, the connections and the share of messages that lose a packet. */
    public static void main(String[] args) throws IOException {
        try (var out = new BufferedOutputStream(Files.newOutputStream(Path.of(args[0])), 1 << 20)) {
            var link = new LossyLink(new Wiretap(out), 1, Integer.parseInt(args[2]));
            link.lossAfter = Double.parseDouble(args[3]);
            while (link.packets < Long.parseLong(args[1])) {
                link.round();
            }
        }
    }

    /** One message on each connection, with at most one fault in each. */
    void round() {
        for (int connection = 0; connection < psns.length; connection++) {
            tap.qpOfA = 0x100 + connection;
            tap.qpOfB = 0x20_000 + connection;
            message(psns[connection]);
            psns[connection] += PACKETS_IN_A_MESSAGE;
        }
    }

    private void message(int first) {
        double fate = random.nextDouble();
        int victim = random.nextInt(PACKETS_IN_A_MESSAGE);
        boolean last = victim == PACKETS_IN_A_MESSAGE - 1;
        boolean before = fate < lossBefore && !last;
        boolean after = fate >= lossBefore && fate < lossBefore + lossAfter;
        boolean unseen = fate > 1 - missed;
        send(first, 0, before || unseen ? victim : -1);
        missedByCapture += unseen ? 1 : 0;
        if (after && last) {
            timeouts++;
            tap.pause(70);
            repeats += send(first, 0, -1);
        } else if (before || after) {
            naks++;
            packets++;
            lostBefore += before ? 1 : 0;
            lostAfter += after ? 1 : 0;
            tap.nak(first + victim);
            repeats += send(first, victim, -1) - (before ? 1 : 0);
        }
        packets++;
        tap.ack(first + PACKETS_IN_A_MESSAGE - 1);
    }

    private int send(int first, int from, int leftOut) {
        tap.headers.dmaLength = PACKETS_IN_A_MESSAGE * Wiretap.MTU;
        for (int i = from; i < PACKETS_IN_A_MESSAGE; i++) {
            if (i != leftOut) {
                Operation operation = i == PACKETS_IN_A_MESSAGE - 1 ? Operation.WRITE_LAST : Operation.WRITE_MIDDLE;
                tap.fromA(i == 0 ? Operation.WRITE_FIRST : operation, first + i, Wiretap.MTU);
                packets++;
            }
        }
        return PACKETS_IN_A_MESSAGE - from;
    }
}
