package dev.verbscope.backends.capture.dump;

import org.jspecify.annotations.Nullable;

/** Whether the end of a row shows its bytes as characters, and in which order. */
enum TextColumn {
    ABSENT,
    AS_PRINTED,
    GROUPS_REVERSED,
    EITHER_WAY;

    static final int LONGEST = 256;

    /** Holds the line from {@code at} against the bytes, which were printed in groups of {@code group}. */
    static TextColumn of(String line, int at, byte[] printed, int group) {
        if (at >= line.length() || line.length() - at > Math.min(printed.length + 2, LONGEST)) {
            return ABSENT;
        }
        String column = line.substring(at);
        String asPrinted = characters(printed);
        String reversed = characters(Order.LITTLE.arrange(printed, group));
        TextColumn exactly = compare(column, asPrinted, reversed);
        // Mailers and browsers trim and fold spaces.
        return exactly.present()
                ? exactly
                : compare(column.replace(" ", ""), asPrinted.replace(" ", ""), reversed.replace(" ", ""));
    }

    boolean present() {
        return this != ABSENT;
    }

    /** Null if it does not settle the order. */
    @Nullable
    Order proven() {
        return switch (this) {
            case AS_PRINTED -> Order.BIG;
            case GROUPS_REVERSED -> Order.LITTLE;
            case ABSENT, EITHER_WAY -> null;
        };
    }

    private static TextColumn compare(String column, String asPrinted, String reversed) {
        if (shows(column, asPrinted)) {
            return shows(column, reversed) ? EITHER_WAY : AS_PRINTED;
        }
        return shows(column, reversed) ? GROUPS_REVERSED : ABSENT;
    }

    private static String characters(byte[] bytes) {
        var shown = new StringBuilder(bytes.length);
        for (byte each : bytes) {
            shown.append(each >= ' ' && each < 0x7f ? (char) each : '.');
        }
        return shown.toString();
    }

    private static boolean shows(String column, String shown) {
        if (column.equals(shown.strip())) {
            return true;
        }
        int count = column.length() - 2;
        // od pads its last word with zeros, which its column leaves out.
        int mostPadding = column.startsWith(">") && column.endsWith("<") ? Long.BYTES - 1 : 0;
        return count >= 0
                && "|>".indexOf(column.charAt(0)) >= 0
                && column.regionMatches(1, shown, 0, count)
                && shown.length() - count <= mostPadding
                && shown.chars().skip(count).allMatch(c -> c == '.');
    }
}
