package dev.verbscope.backends.live.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.live.watch.Wishes;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class RemoteScriptTest {
    /** The real rdma does so when an SRQ has 2,900 QPs with every other number. */
    @Test
    @Timeout(60)
    void anRdmaThatNeverEndsItsListOfSrqsIsStoppedAndTheRestIsStillRead(@TempDir Path folder) throws Exception {
        Path rdma = Files.writeString(folder.resolve("rdma"), """
                #!/bin/sh
                if grep -q srq; then printf '['; exec sleep 600; fi
                echo '[{"ifindex":0,"ifname":"rxe0","node_type":"ca"}]'
                """);
        assertThat(rdma.toFile().setExecutable(true)).isTrue();
        String script = "PATH=" + folder + ":$PATH; "
                + RemoteScript.of("", Wishes.NONE)
                        .replace("S=/sys/class/infiniband", "S=" + folder)
                        .replace("$T 5", "$T 0.2")
                        .replace("; n=$(((n + 1)", "; exit; n=$(((n + 1)");
        var looks = new ArrayList<Inventory>();
        try (var connection = new Connection(List.of("sh", "-c", script))) {
            assertThat(connection.startsRecording()).isFalse();
            ToolLooks.follow(connection.output(), ObjectId.host("h"), false, looks::add);
        }
        assertThat(looks.getFirst().all(ObjectKind.DEVICE)).hasSize(1);
        assertThat(looks.getFirst()
                        .attributes(ObjectId.host("h"))
                        .text(Keys.NOTE)
                        .orElseThrow())
                .contains("SRQs and counter sets are left out");
    }
}
