package dev.verbscope.backends.live.device;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.backends.live.sysfs.Sysfs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EndpointsTest {
    /** systemd calls a card's third virtual function ens1f0v2. */
    @Test
    void theRoceVersionIsTakenFromTheTypeAndNotFromTheInterfacesName(@TempDir Path devices) throws IOException {
        String gid = "0000:0000:0000:0000:0000:ffff:0a00:0001";
        Map<String, String> files = Map.of(
                "state",
                "4: ACTIVE",
                "link_layer",
                "Ethernet",
                "gids/0",
                gid,
                "gids/1",
                gid,
                "gid_attrs/types/0",
                "IB/RoCE v1",
                "gid_attrs/types/1",
                "RoCE v2",
                "gid_attrs/ndevs/0",
                "ens1f0v2",
                "gid_attrs/ndevs/1",
                "ens1f0v2");
        for (var file : files.entrySet()) {
            Path path = devices.resolve("mlx5_4/ports/1").resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.writeString(path, file.getValue() + "\n");
        }
        assertThat(Endpoints.choose(List.of("mlx5_4"), new Sysfs(devices))
                        .getFirst()
                        .gidIndex())
                .isEqualTo(1);
    }
}
