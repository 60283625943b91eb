package dev.verbscope.backends.live.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FetchesTest {
    @Test
    void theKernelsTypesDoNotStandInForThoseOfAVendorsOwnCore(@TempDir Path sysfs) throws IOException {
        Path kernel = Files.createFile(
                Files.createDirectories(sysfs.resolve("kernel/btf")).resolve("vmlinux"));
        Path taint = Files.writeString(
                Files.createDirectories(sysfs.resolve("module/ib_core")).resolve("taint"), "\n");
        assertThat(Fetches.typesFile(sysfs)).isEqualTo(kernel);

        Files.writeString(taint, "OE\n");
        assertThatThrownBy(() -> Fetches.typesFile(sysfs)).hasMessageContaining("built outside the kernel's tree");

        Path own = Files.createFile(kernel.resolveSibling("ib_core"));
        assertThat(Fetches.typesFile(sysfs)).isEqualTo(own);
    }
}
