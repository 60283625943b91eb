package dev.verbscope.backends.capture.log;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.backends.capture.dump.Lines;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Keeps the lines of a log in which tools' listings may be: its start, and what follows any line that begins a listing.
 * Reading every line of a large log as a listing would take far longer than all the rest.
 */
final class ListingLines {
    private static final int START = 1 << 20;
    private static final int MOST_KEPT = 64 << 20;
    /** More than ibv_devinfo -v prints for one device. */
    private static final int FOLLOWING = 400;

    private static final byte[][] BEGINNINGS = Stream.of(
                    "link ",
                    "dev ",
                    "hca_id:",
                    "CA '",
                    "Infiniband device '",
                    "{\"host\":",
                    "[{",
                    "[ {",
                    "\"ifname\"",
                    "/sys/class/infiniband/")
            .map(text -> text.getBytes(US_ASCII))
            .toArray(byte[][]::new);

    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private long latest = 1;
    private long keepsUpTo;

    void accept(Lines lines) {
        if (beginsListing(lines.bytes(), lines.from(), lines.to())) {
            keepsUpTo = lines.number() + FOLLOWING;
        }
        if (kept.size() < (lines.number() <= keepsUpTo ? MOST_KEPT : START)) {
            // Lines keep their numbers, for messages.
            for (; latest < lines.number() && kept.size() < MOST_KEPT; latest++) {
                kept.write('\n');
            }
            kept.write(lines.bytes(), lines.from(), lines.to() - lines.from());
            kept.write('\r');
        }
    }

    String text() {
        return kept.toString(UTF_8);
    }

    private static boolean beginsListing(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && (bytes[at] == ' ' || bytes[at] == '\t' || bytes[at] == '>')) {
            at++;
        }
        for (byte[] beginning : BEGINNINGS) {
            int end = at + beginning.length;
            if (end <= to
                    && bytes[at] == beginning[0]
                    && Arrays.equals(bytes, at, end, beginning, 0, beginning.length)) {
                return true;
            }
        }
        return false;
    }
}
