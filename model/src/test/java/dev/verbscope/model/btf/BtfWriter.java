package dev.verbscope.model.btf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Writes small BTF from the format's description. */
public final class BtfWriter {
    private static final int FLAG = 1 << 31;

    private final List<Integer> words = new ArrayList<>();
    private final ByteArrayOutputStream strings = new ByteArrayOutputStream();
    private final int firstString;

    BtfWriter(int firstString) {
        this.firstString = firstString;
        strings.writeBytes(new byte[firstString == 0 ? 1 : 0]);
    }

    /** A string stands for its offset. */
    public BtfWriter add(Object... parts) {
        for (Object part : parts) {
            words.add(part instanceof String name ? (name.isEmpty() ? 0 : firstString + strings.size()) : (int) part);
            strings.writeBytes(
                    part instanceof String name && !name.isEmpty() ? (name + "\0").getBytes(UTF_8) : new byte[0]);
        }
        return this;
    }

    public byte[] bytes() {
        var file = ByteBuffer.allocate(24 + 4 * words.size() + strings.size()).order(ByteOrder.LITTLE_ENDIAN);
        file.putInt(0x0001eb9f)
                .putInt(24)
                .putInt(0)
                .putInt(4 * words.size())
                .putInt(4 * words.size())
                .putInt(strings.size());
        words.forEach(file::putInt);
        return file.put(strings.toByteArray()).array();
    }

    public static BtfWriter kernel() {
        return new BtfWriter(0)
                .add("unsigned int", 1 << 24, 4, 32) // 1
                .add("unsigned char", 1 << 24, 1, 8) // 2
                .add("__be32", 8 << 24, 1) // 3
                .add("state", 6 << 24 | 2, 4, "RTR", 2, "RTS", 3) // 4
                .add("", 3 << 24, 0, 2, 1, 2) // 5: unsigned char[2]
                .add("int", 1 << 24, 4, 1 << 24 | 32); // 6
    }

    /** Has a struct qp, made of the types of {@link #kernel}. */
    static BtfWriter module() {
        return new BtfWriter(kernel().strings.size())
                .add("", 5 << 24 | 2, 4, "qkey", 3, 0, "raw", 5, 0) // 7: a union
                .add("path", 4 << 24 | 1, 4, "error", 6, 0) // 8
                .add(
                        "qp",
                        FLAG | 4 << 24 | 4,
                        12,
                        "psn",
                        1,
                        24 << 24,
                        "state",
                        4,
                        3 << 24 | 26,
                        "",
                        7,
                        32,
                        "path",
                        8,
                        64);
    }
}
