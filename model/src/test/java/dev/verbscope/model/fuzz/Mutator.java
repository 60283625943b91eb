package dev.verbscope.model.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;

/** Damages inputs as one seed dictates: in the ways of disks, mailers and slips of the hand, and at numbers' edges. */
public final class Mutator {
    private static final long[] EDGES = {
        0,
        1,
        2,
        3,
        4,
        7,
        8,
        16,
        31,
        32,
        63,
        64,
        127,
        128,
        255,
        256,
        4096,
        32_767,
        65_535,
        65_536,
        0xff_ffff,
        0x100_0000,
        Integer.MAX_VALUE,
        0x8000_0000L,
        0xffff_fffcL,
        0xffff_ffffL,
        0x1_0000_0000L,
        Long.MAX_VALUE,
        Long.MIN_VALUE,
        -1
    };
    private static final List<String> ODD_WORDS = List.of(
            "",
            "-",
            "0x",
            "1e99",
            "1.5",
            "99999999999999999999999",
            "null",
            "true",
            "[]",
            "{}",
            "[[]]",
            "\"\"",
            "*a",
            "&a",
            "!!binary",
            "İ",
            "٣",
            "\ufeff",
            "\u00a0",
            "\ud83d\ude00",
            "\033[31m",
            "%s",
            "$1",
            "\\");
    private static final byte[] MARKS = "0fx:*,.-=#/\n\r\t []{}()<>|\\'\"\0".getBytes(UTF_8);

    private final RandomGenerator random;
    private byte[] latest = {};

    Mutator(long seed) {
        random = new SplittableRandom(seed);
    }

    /** From 0 up to, but not including, the bound. */
    public int below(int bound) {
        return random.nextInt(bound);
    }

    public <T> T oneOf(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    /** One of the samples after a few edits, most of which keep every other byte in its place. */
    public byte[] binary(List<byte[]> samples) {
        latest = oneOf(samples).clone();
        for (int edits = edits(); edits > 0 && latest.length > 0; edits--) {
            int at = below(latest.length);
            switch (below(16)) {
                case 0, 1, 2, 3 -> latest[at] ^= (byte) (1 << below(8));
                case 4, 5, 6 -> latest[at] = (byte) below(256);
                case 7, 8, 9 -> latest[at] += (byte) (below(9) - 4);
                case 10, 11, 12, 13 -> overwriteWord(at);
                default -> reshape(at, oneOf(samples));
            }
        }
        return latest;
    }

    /** One of the samples after a few edits, most of them to whole words and lines, so that its syntax may survive. */
    public byte[] text(List<byte[]> samples) {
        latest = oneOf(samples).clone();
        for (int edits = edits(); edits > 0 && latest.length > 0; edits--) {
            int at = below(latest.length);
            byte[] other = below(2) == 0 ? latest : oneOf(samples);
            switch (below(24)) {
                case 0, 1, 2, 16, 17, 18 -> replaceNumber(at);
                case 19, 20, 21 -> replace(item(latest, at), new byte[0]);
                case 22, 23 ->
                    replace(item(latest, at), item(other, below(other.length)).of(other));
                case 3, 4, 5 ->
                    replace(word(latest, at), word(other, below(other.length)).of(other));
                case 6 -> replace(word(latest, at), oneOf(ODD_WORDS).getBytes(UTF_8));
                case 7, 8 -> replace(line(latest, at), new byte[0]);
                case 9, 10 ->
                    replace(
                            new Range(line(latest, at).from(), line(latest, at).from()),
                            line(other, below(other.length)).of(other));
                case 11, 12 -> replace(new Range(at, at + below(2)), new byte[] {MARKS[below(MARKS.length)]});
                case 13 -> latest[at] = (byte) Character.forDigit(below(16), 16);
                case 14 -> latest[at] = (byte) below(256);
                default -> reshape(at, other);
            }
        }
        return latest;
    }

    public String string(List<byte[]> samples) {
        return new String(text(samples), UTF_8);
    }

    /** The input that was made last. */
    byte[] latest() {
        return latest;
    }

    /** Half of all inputs get one edit, since the first mistake that a parser meets hides the others. */
    private int edits() {
        return 1 + Integer.numberOfTrailingZeros(random.nextInt() | 1 << 11);
    }

    private long edge() {
        return EDGES[below(EDGES.length)];
    }

    private void overwriteWord(int near) {
        int size = 1 << below(4);
        int start = below(2) == 0 ? near : near - near % size;
        long value = edge();
        boolean bigEndian = random.nextBoolean();
        for (int i = 0; i < size && start + i < latest.length; i++) {
            latest[start + i] = (byte) (value >>> (8 * (bigEndian ? size - 1 - i : i)));
        }
    }

    private void replaceNumber(int from) {
        int at = from;
        while (at < latest.length - 1 && !Character.isDigit(latest[at])) {
            at++;
        }
        Range number = word(latest, at);
        String hex = Long.toHexString(edge());
        String text = switch (below(5)) {
            case 2, 3 -> Integer.toString(below(1 << below(8)));
            case 0 -> "0x" + hex;
            case 1 -> "0".repeat(Math.max(0, number.to() - number.from() - hex.length())) + hex;
            default -> Long.toString(edge());
        };
        replace(number, text.getBytes(UTF_8));
    }

    /** Cuts the input short, takes a piece out, repeats one, or puts in one of another input. */
    private void reshape(int at, byte[] other) {
        var piece = new Range(at, Math.min(latest.length, at + 1 + below(40)));
        switch (below(4)) {
            case 0 -> latest = Arrays.copyOf(latest, at);
            case 1 -> replace(piece, new byte[0]);
            case 2 ->
                replace(
                        piece,
                        new String(piece.of(latest), ISO_8859_1)
                                .repeat(2 + below(70))
                                .getBytes(ISO_8859_1));
            default -> {
                int from = below(other.length);
                replace(piece, Arrays.copyOfRange(other, from, Math.min(other.length, from + below(80))));
            }
        }
    }

    private void replace(Range range, byte[] with) {
        latest = ByteBuffer.allocate(range.from() + with.length + latest.length - range.to())
                .put(latest, 0, range.from())
                .put(with)
                .put(latest, range.to(), latest.length - range.to())
                .array();
    }

    private static Range word(byte[] text, int at) {
        return around(text, at, c -> Character.isLetterOrDigit(c) || c == '_');
    }

    /** One entry of a list or a map, with the comma before it; empty if no comma follows. */
    private static Range item(byte[] text, int from) {
        int comma = around(text, from, c -> c != ',').to();
        return comma == text.length
                ? new Range(comma, comma)
                : new Range(
                        comma,
                        around(text, comma + 1, c -> ",{}[]\n".indexOf(c) < 0).to());
    }

    private static Range line(byte[] text, int at) {
        Range bare = around(text, at, c -> c != '\n');
        return new Range(bare.from(), Math.min(text.length, bare.to() + 1));
    }

    private static Range around(byte[] text, int at, IntPredicate belongs) {
        int from = at;
        int to = at;
        while (from > 0 && belongs.test(text[from - 1])) {
            from--;
        }
        while (to < text.length && belongs.test(text[to])) {
            to++;
        }
        return new Range(from, to);
    }

    private record Range(int from, int to) {
        byte[] of(byte[] bytes) {
            return Arrays.copyOfRange(bytes, from, to);
        }
    }
}
