package dev.verbscope.model.btf;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.fuzz.Fuzz;
import dev.verbscope.model.layout.Decoded;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.junit.jupiter.api.Test;

class BtfFuzzTest {
    /** Holds the kinds that the kernel's and the module's lack: a pointer, a qualifier, a wide enum and a float. */
    private static final byte[] WHOLE = BtfWriter.kernel()
            .add("", 2 << 24, 11)
            .add("", 10 << 24, 3)
            .add("wide", 19 << 24 | 1, 8, "FAR", 0, 1)
            .add("double", 16 << 24, 8)
            .add("qp", 4 << 24 | 5, 32, "next", 7, 0, "qkey", 8, 64, "raw", 5, 96, "mode", 9, 128, "rate", 10, 192)
            .bytes();

    @Test
    void btf() {
        byte[] kernel = BtfWriter.kernel().bytes();
        List<byte[]> samples = List.of(BtfWriter.module().bytes(), WHOLE, inElf(WHOLE));
        // A struct may have 200,000 fields, and one changed count gives it that many.
        Fuzz.run("BTF", 1000, 512, mutator -> {
            Btf btf = Btf.read(
                    "damaged",
                    ByteBuffer.wrap(mutator.binary(samples)),
                    () -> Btf.read("vmlinux", ByteBuffer.wrap(kernel), null));
            btf.structs();
            btf.member("qp", "path.error");
            Decoded qp = btf.layout("qp").decode(Bytes.ofHex("5634120c80010002f4ffffff".repeat(3)));
            qp.meanings();
            return !qp.fields().isEmpty();
        });
    }

    /** A 64-bit object file with two sections: their names, and the types. */
    private static byte[] inElf(byte[] btf) {
        var elf = ByteBuffer.allocate(200 + btf.length).order(ByteOrder.LITTLE_ENDIAN);
        elf.put("\177ELF\2\1".getBytes(US_ASCII))
                .putLong(0x28, 64)
                .putChar(0x3a, (char) 64)
                .putChar(0x3c, (char) 2);
        elf.putLong(64 + 0x18, 192).put(192, "\0.BTF\0".getBytes(US_ASCII));
        return elf.putInt(128, 1)
                .putLong(128 + 0x18, 200)
                .putLong(128 + 0x20, btf.length)
                .put(200, btf)
                .array();
    }
}
