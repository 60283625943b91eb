package dev.verbscope.model.btf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.layout.Field;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Small BTF written from the format's description. BtfLabIT holds a real kernel's against pahole. */
class BtfTest {

    @TempDir
    Path folder;

    @BeforeEach
    void writeAKernelAndAModule() throws IOException {
        Files.write(folder.resolve("vmlinux"), BtfWriter.kernel().bytes());
        Files.write(folder.resolve("driver"), BtfWriter.module().bytes());
    }

    @Test
    void aModulesStructDecodesWithItsKernelsTypes() {
        Decoded qp =
                Btf.read(folder.resolve("driver")).layout("struct qp").decode(Bytes.ofHex("5634120c80010002f4ffffff"));

        assertThat(qp.fields())
                .isEqualTo(Map.of(
                        "psn",
                        "0x123456",
                        "state",
                        "0x3",
                        "qkey",
                        "0x80010002",
                        "raw[0]",
                        "0x80",
                        "raw[1]",
                        "0x1",
                        "path.error",
                        "0xfffffff4"));
        assertThat(qp.meanings()).containsEntry("state", "RTS").containsEntry("path.error", "-12");
    }

    @Test
    void membersAreFoundThroughStructsAndAnonymousUnions() {
        Btf btf = Btf.read(folder.resolve("driver"));
        assertThat(btf.member("qp", "path.error")).contains(new Btf.Member(8, 4));
        assertThat(btf.member("qp", "raw")).contains(new Btf.Member(4, 2));
        assertThat(btf.member("qp", "path.none")).isEmpty();
    }

    @Test
    void aKindFromALaterKernelIsPassedOverByTheLengthsThatTheFileGives() {
        byte[] plain = new BtfWriter(0)
                .add("int", 1 << 24, 4, 32)
                .add("", 40 << 24 | 2, 0, 7, 8, 9)
                .add("", 3 << 24, 0, 1, 1, 3)
                .add("", 3 << 24, 0, 3, 1, 2)
                .add("after", 4 << 24 | 1, 24, "grid", 4, 0)
                .bytes();
        ByteBuffer file = ByteBuffer.allocate(plain.length + 8 + 4 * 41).order(ByteOrder.LITTLE_ENDIAN);
        file.put(plain, 0, 24)
                .putInt(4, 32)
                .putInt(plain.length - 24)
                .putInt(4 * 41)
                .put(plain, 24, plain.length - 24);
        file.put(file.position() + 4 * 40, new byte[] {4, 4});

        Btf btf = Btf.read("later", file.clear(), () -> null);
        assertThat(btf.layout("after").allFields()).extracting(Field::doc).contains("int[2][3]");
    }

    @Test
    void mistakesAreNamed() throws IOException {
        assertThatThrownBy(() -> Btf.read(folder.resolve("driver")).layout("paht"))
                .hasMessageContaining("did you mean path");

        Files.write(
                folder.resolve("vmlinux"),
                new BtfWriter(0).add("another kernel", 1 << 24, 4, 32).bytes());
        assertThatThrownBy(() -> Btf.read(folder.resolve("driver")))
                .hasMessageContaining("was not built for the kernel");

        Files.delete(folder.resolve("vmlinux"));
        assertThatThrownBy(() -> Btf.read(folder.resolve("driver"))).hasMessageContaining("--btf-base");
    }
}
