package dev.verbscope.model.btf;

import dev.verbscope.model.base.InputException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The parts of raw BTF, by its header.
 *
 * @param layouts the lengths of each kind's records; empty in all but the newest files
 */
record Sections(ByteBuffer types, ByteBuffer strings, ByteBuffer layouts) {
    private static final int MAGIC = 0xeb9f;
    private static final int HEADER = 24;
    private static final int HEADER_WITH_LAYOUTS = 32;

    static Sections of(String file, ByteBuffer data) {
        data.order(ByteOrder.LITTLE_ENDIAN);
        if (data.limit() < HEADER || (data.getChar(0) != MAGIC && Character.reverseBytes(data.getChar(0)) != MAGIC)) {
            throw new InputException(file, "neither BTF nor an ELF file; a compressed module must be unpacked first");
        }
        data.order(data.getChar(0) == MAGIC ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        return new Sections(
                section(data, 8),
                section(data, 16),
                data.getInt(4) < HEADER_WITH_LAYOUTS ? ByteBuffer.allocate(0) : section(data, 24));
    }

    private static ByteBuffer section(ByteBuffer data, int field) {
        return data.slice(data.getInt(4) + data.getInt(field), data.getInt(field + 4))
                .order(data.order());
    }

    /** A module's strings carry on from its kernel's, so they lack the empty one that comes first. */
    boolean needBase() {
        return strings.limit() == 0 || strings.get(0) != 0;
    }
}
