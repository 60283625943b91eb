package dev.verbscope.backends.live.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.backends.live.ibverbs.Endpoint;
import dev.verbscope.backends.live.sysfs.Sysfs;
import dev.verbscope.model.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeviceRunTest {
    @TempDir
    Path sysfs;

    private void port(String device, String state, String... gids) throws IOException {
        Path port = sysfs.resolve(device + "/ports/1");
        Files.createDirectories(port.resolve("gids"));
        Files.createDirectories(port.resolve("gid_attrs/types"));
        Files.writeString(port.resolve("state"), state);
        Files.writeString(port.resolve("link_layer"), "Ethernet");
        for (int i = 0; i < 2 * gids.length; i++) {
            Files.writeString(port.resolve("gids/" + i), gids[i / 2]);
            Files.writeString(port.resolve("gid_attrs/types/" + i), i % 2 == 0 ? "IB/RoCE v1" : "RoCE v2");
        }
    }

    private List<Integer> chosen(String... names) {
        return Endpoints.choose(List.of(names), new Sysfs(sysfs)).stream()
                .map(Endpoint::gidIndex)
                .toList();
    }

    @Test
    void theBestKindOfGidThatAllDevicesHaveIsPicked() throws IOException {
        port("a", "4: ACTIVE", "fe80:0000:0000:0000:0000:00ff:fe00:0001", "0000:0000:0000:0000:0000:ffff:0a00:0001");
        port("b", "4: ACTIVE", "fe80:0000:0000:0000:0000:00ff:fe00:0002");
        port("c", "1: DOWN", "fe80:0000:0000:0000:0000:00ff:fe00:0003");
        assertThat(chosen("a")).containsExactly(3);
        assertThat(chosen("a", "b")).containsExactly(1, 1);
        assertThat(chosen("a:1:0", "b")).containsExactly(0, 0);
        assertThatThrownBy(() -> chosen("a:1:3", "b")).hasMessageContaining("no kind of GID in common");
        assertThatThrownBy(() -> chosen("c")).hasMessageContaining("ACTIVE");
        assertThatThrownBy(() -> chosen("d")).hasMessage("there is no device d; this machine has a, b and c");
    }

    @Test
    void anOperationThatNeedsOurFabricIsRefusedBeforeAnyDeviceIsLookedFor() {
        Scenario scenario =
                Scenario.parse("ops:\n  - {op: run}\n  - op: repeat\n    times: 2\n    ops:\n      - {op: drop}\n");
        assertThatThrownBy(() -> new DeviceRun(List.of("absent")).play("", scenario, true))
                .hasMessageStartingWith("line 6: drop needs a simulated engine");
    }
}
