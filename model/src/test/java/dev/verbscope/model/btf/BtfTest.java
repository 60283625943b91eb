package dev.verbscope.model.btf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.layout.Decoded;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Small BTF written from the format's description. BtfLabIT holds a real kernel's against pahole. */
class BtfTest {
    private static final int FLAG = 1 << 31;

    @TempDir
    Path folder;

    private static final class Writer {
        private final List<Integer> words = new ArrayList<>();
        private final ByteArrayOutputStream strings = new ByteArrayOutputStream();
        private final int firstString;

        Writer(int firstString) {
            this.firstString = firstString;
            strings.writeBytes(new byte[firstString == 0 ? 1 : 0]);
        }

        /** A string stands for its offset. */
        Writer add(Object... parts) {
            for (Object part : parts) {
                words.add(
                        part instanceof String name ? (name.isEmpty() ? 0 : firstString + strings.size()) : (int) part);
                strings.writeBytes(
                        part instanceof String name && !name.isEmpty() ? (name + "\0").getBytes(UTF_8) : new byte[0]);
            }
            return this;
        }

        byte[] bytes() {
            var file =
                    ByteBuffer.allocate(24 + 4 * words.size() + strings.size()).order(ByteOrder.LITTLE_ENDIAN);
            file.putInt(0x0001eb9f)
                    .putInt(24)
                    .putInt(0)
                    .putInt(4 * words.size())
                    .putInt(4 * words.size())
                    .putInt(strings.size());
            words.forEach(file::putInt);
            return file.put(strings.toByteArray()).array();
        }
    }

    @BeforeEach
    void writeAKernelAndAModule() throws IOException {
        var kernel = new Writer(0)
                .add("unsigned int", 1 << 24, 4, 32) // 1
                .add("unsigned char", 1 << 24, 1, 8) // 2
                .add("__be32", 8 << 24, 1) // 3
                .add("state", 6 << 24 | 2, 4, "RTR", 2, "RTS", 3) // 4
                .add("", 3 << 24, 0, 2, 1, 2) // 5: unsigned char[2]
                .add("int", 1 << 24, 4, 1 << 24 | 32); // 6
        var module = new Writer(kernel.strings.size())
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
        Files.write(folder.resolve("vmlinux"), kernel.bytes());
        Files.write(folder.resolve("driver"), module.bytes());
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
    void mistakesAreNamed() throws IOException {
        assertThatThrownBy(() -> Btf.read(folder.resolve("driver")).layout("paht"))
                .hasMessageContaining("did you mean path");

        Files.write(
                folder.resolve("vmlinux"),
                new Writer(0).add("another kernel", 1 << 24, 4, 32).bytes());
        assertThatThrownBy(() -> Btf.read(folder.resolve("driver")))
                .hasMessageContaining("was not built for the kernel");

        Files.delete(folder.resolve("vmlinux"));
        assertThatThrownBy(() -> Btf.read(folder.resolve("driver"))).hasMessageContaining("--btf-base");
    }

    @Test
    void damagedFilesAreReadOrRefusedAndNeverCrash() throws IOException {
        var random = new Random(1);
        byte[] sound = Files.readAllBytes(folder.resolve("driver"));
        int refused = 0;
        for (int round = 0; round < Integer.getInteger("fuzz.inputs", 1000); round++) {
            byte[] damaged = sound.clone();
            damaged[random.nextInt(damaged.length)] =
                    (byte) (random.nextBoolean() ? random.nextInt(12) : random.nextInt());
            Files.write(folder.resolve("driver"), damaged);
            try {
                assertThat(Btf.read(folder.resolve("driver"))
                                .layout("qp")
                                .decode(Bytes.of(new byte[12]))
                                .length())
                        .isPositive();
            } catch (InputException e) {
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }
}
