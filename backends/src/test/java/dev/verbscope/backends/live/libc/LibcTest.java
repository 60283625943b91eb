package dev.verbscope.backends.live.libc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LibcTest {
    @Test
    void constantsAreThoseOfTheHeaders() throws Exception {
        var gcc = new Gcc("errno.h", "fcntl.h", "poll.h", "time.h", "sys/socket.h");
        Gcc.constants(Libc.class, Integer.class).forEach(gcc::same);
        gcc.same("sizeof(struct pollfd)", 8)
                .offset("pollfd", "events", 4)
                .offset("pollfd", "revents", 6)
                .same("sizeof(struct timespec)", 16);
        assertThat(gcc.complaints()).isEmpty();
        assertThat(gcc.same("EINVAL", 23).complaints()).contains("EINVAL == 23");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFailedCallGivesItsErrno(@TempDir Path folder) {
        assertThatThrownBy(() -> Libc.openWithoutBlocking(folder.resolve("absent")))
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.errno()).isEqualTo(Libc.ENOENT));
        assertThat(Libc.threadCpuNanos()).isPositive();
    }
}
