package dev.verbscope.model.layout;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.verbscope.model.base.Bytes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.BitSet;

/**
 * Where a field lies: a run of bits in a word, as a driver's mask describes it.
 *
 * <p>This is also the field's accessor. Reading and writing an array allocates nothing, and when the record is held
 * in a static final field the compiler reduces each call to a load, a shift and a mask.
 *
 * @param offset of the word's first byte, from the start of the structure
 * @param wordBytes from 1 to 8
 * @param low the field's least significant bit in the word, where 0 is the word's least significant
 */
public record Bits(int offset, int wordBytes, boolean bigEndian, int low, int width) {
    public Bits {
        if (offset < 0 || wordBytes < 1 || wordBytes > 8 || low < 0 || width < 1 || low + width > 8 * wordBytes) {
            throw new IllegalArgumentException(width + " bits from bit " + low + " do not fit the word");
        }
    }

    /** The largest value that fits. */
    public long max() {
        return -1L >>> (64 - width);
    }

    /** The value, in the structure that starts at {@code base}. */
    public long get(byte[] memory, int base) {
        return (load(memory, base + offset) >>> low) & max();
    }

    /** Stores as many of the value's low bits as fit, and leaves the rest of the word alone. */
    public void set(byte[] memory, int base, long value) {
        int at = base + offset;
        store(memory, at, (load(memory, at) & ~(max() << low)) | ((value & max()) << low));
    }

    /** The value, in the structure that starts at {@code base}. Missing bytes read as zero; see {@link #known}. */
    public long get(Bytes bytes, int base) {
        long word = 0;
        for (int lane = low / 8; lane <= (low + width - 1) / 8; lane++) {
            int at = base + byteOfLane(lane);
            word |= at < bytes.length() ? (long) bytes.get(at) << (8 * lane) : 0;
        }
        return (word >>> low) & max();
    }

    /** Whether every byte that holds a bit of the field is present. */
    public boolean known(Bytes bytes, int base) {
        for (int at = firstByte(); at <= lastByte(); at++) {
            if (!bytes.known(base + at)) {
                return false;
            }
        }
        return true;
    }

    /** Where bit {@code bit} of the value is in memory: 8 times the byte's offset, plus its bit in that byte. */
    public int memoryBit(int bit) {
        return 8 * byteOfLane((low + bit) / 8) + (low + bit) % 8;
    }

    /** Every {@link #memoryBit} of the field. */
    public BitSet memoryBits() {
        var bits = new BitSet();
        markIn(bits);
        return bits;
    }

    void markIn(BitSet memoryBits) {
        for (int bit = 0; bit < width; bit++) {
            memoryBits.set(memoryBit(bit));
        }
    }

    public int firstByte() {
        return Math.min(memoryBit(0), memoryBit(width - 1)) / 8;
    }

    public int lastByte() {
        return Math.max(memoryBit(0), memoryBit(width - 1)) / 8;
    }

    /** "le64", "be32" or "u8". */
    public String word() {
        return (wordBytes == 1 ? "u" : bigEndian ? "be" : "le") + 8 * wordBytes;
    }

    /** "23:0", or "5" for a single bit. */
    public String range() {
        return width == 1 ? String.valueOf(low) : (low + width - 1) + ":" + low;
    }

    private int byteOfLane(int lane) {
        return offset + (bigEndian ? wordBytes - 1 - lane : lane);
    }

    private long load(byte[] memory, int at) {
        long word = 0;
        switch (wordBytes) {
            case 8 -> word = (long) Words.LONG.get(memory, at);
            case 4 -> word = Integer.toUnsignedLong((int) Words.INT.get(memory, at));
            default -> {
                for (int i = 0; i < wordBytes; i++) {
                    word |= (memory[at + i] & 0xffL) << (8 * i);
                }
            }
        }
        return swapped(word);
    }

    private void store(byte[] memory, int at, long value) {
        long word = swapped(value);
        switch (wordBytes) {
            case 8 -> Words.LONG.set(memory, at, word);
            case 4 -> Words.INT.set(memory, at, (int) word);
            default -> {
                for (int i = 0; i < wordBytes; i++) {
                    memory[at + i] = (byte) (word >>> (8 * i));
                }
            }
        }
    }

    private long swapped(long word) {
        return bigEndian ? Long.reverseBytes(word) >>> (64 - 8 * wordBytes) : word;
    }

    /** Kept apart so that a command which only decodes does not pay for setting the handles up. */
    private static final class Words {
        static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);
        static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
    }
}
