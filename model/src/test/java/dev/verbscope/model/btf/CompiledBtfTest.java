package dev.verbscope.model.btf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.model.TestData;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.layout.Decoded;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What gcc and pahole made of testdata/btf/module.c. The expected values are its initialisers. */
class CompiledBtfTest {
    @ParameterizedTest
    @CsvSource({"x86_64, split", "x86_64, distilled.ko", "powerpc, split", "powerpc, distilled.ko"})
    void everyKindOfMemberDecodesInEitherByteOrderOnEitherBase(String target, String module) throws IOException {
        Path folder = TestData.path("btf/" + target);
        Decoded sample = Btf.read(folder.resolve(module))
                .layout("sample")
                .decode(Bytes.of(Files.readAllBytes(folder.resolve("sample.bin"))));

        assertThat(sample.fields())
                .containsAllEntriesOf(Map.of(
                        "psn",
                        "0x123456",
                        "link.next",
                        "0x1000",
                        "link.lid",
                        "0xc001",
                        "pointed",
                        "0x2000",
                        "flag",
                        "0x1",
                        "ratio",
                        "0x" + Integer.toHexString(Float.floatToIntBits(1.5f)),
                        "whole",
                        "0x1020304",
                        "packed.across",
                        "0xfedcba9876"));
        assertThat(sample.meanings())
                .containsAllEntriesOf(Map.of(
                        "state",
                        "RTS",
                        "delta",
                        "-3",
                        "idle",
                        "RESET",
                        "result",
                        "BUSY",
                        "wide",
                        "WIDE",
                        "link.state",
                        "HUGE",
                        "grid[5]",
                        "-6"));
    }

    @Test
    void aDistilledModuleIsRefusedOnAKernelWhoseStructsDiffer() {
        assertThatThrownBy(() -> Btf.read(
                        TestData.path("btf/x86_64/distilled.ko"), () -> Btf.read(TestData.path("btf/powerpc/vmlinux"))))
                .hasMessageContaining("was not built for the kernel");
    }
}
