package dev.verbscope.backends.live.rings;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A line of /proc/PID/maps.
 *
 * @param offset for a ring, a number that its device never gives to another
 * @param file "[heap]", a path, or empty
 */
record Mapping(long start, long end, String permissions, long offset, String file) {
    private static final Pattern SPACES = Pattern.compile(" +");

    static List<Mapping> parse(String maps) {
        return maps.lines()
                .map(line -> SPACES.split(line, 6))
                .filter(cells -> cells.length >= 5)
                .map(Mapping::of)
                .toList();
    }

    private static Mapping of(String[] cells) {
        String[] range = cells[0].split("-", 2);
        return new Mapping(
                Long.parseUnsignedLong(range[0], 16),
                Long.parseUnsignedLong(range[1], 16),
                cells[1],
                Long.parseUnsignedLong(cells[2], 16),
                cells.length > 5 ? cells[5] : "");
    }

    long size() {
        return end - start;
    }

    /** Whether malloc may have put something here. */
    boolean mayHoldHeap() {
        return permissions.equals("rw-p") && (file.isEmpty() || file.equals("[heap]") || file.startsWith("[anon:"));
    }
}
