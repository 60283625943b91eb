package dev.verbscope.model.btf;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;

/** Finds a section in a kernel image, a module or an object file. */
final class Elf {
    private Elf() {}

    static boolean is(ByteBuffer file) {
        return file.limit() > 64 && file.duplicate().order(ByteOrder.BIG_ENDIAN).getInt(0) == 0x7f454c46;
    }

    /** @throws IndexOutOfBoundsException if the file is damaged */
    static Optional<ByteBuffer> section(ByteBuffer file, String name) {
        ByteBuffer elf = file.duplicate().order(file.get(5) == 2 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        boolean wide = elf.get(4) == 2;
        int table = word(elf, wide ? 0x28 : 0x20, wide);
        int entry = elf.getChar(wide ? 0x3a : 0x2e);
        int count = elf.getChar(wide ? 0x3c : 0x30);
        int offsetField = wide ? 0x18 : 0x10;
        int names = word(elf, table + entry * elf.getChar(wide ? 0x3e : 0x32) + offsetField, wide);
        ByteBuffer wanted = ByteBuffer.wrap((name + "\0").getBytes(US_ASCII));
        for (int index = 0; index < count; index++) {
            int header = table + index * entry;
            int at = names + elf.getInt(header);
            if (at + wanted.limit() <= elf.limit()
                    && elf.slice(at, wanted.limit()).equals(wanted)) {
                int size = word(elf, header + (wide ? 0x20 : 0x14), wide);
                return Optional.of(elf.slice(word(elf, header + offsetField, wide), size));
            }
        }
        return Optional.empty();
    }

    private static int word(ByteBuffer elf, int at, boolean wide) {
        return wide ? (int) Math.min(elf.getLong(at), Integer.MAX_VALUE) : elf.getInt(at);
    }
}
