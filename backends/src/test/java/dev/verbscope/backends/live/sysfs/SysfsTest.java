package dev.verbscope.backends.live.sysfs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.model.TestData;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SysfsTest {
    @TempDir
    Path root;

    private void write(String path, String text) throws IOException {
        Path file = root.resolve("class/infiniband/dev0").resolve(path);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text + "\n");
    }

    private static ObjectState port(Inventory inventory, String device) {
        return inventory.get(inventory.host().child(ObjectKind.DEVICE, device).child(ObjectKind.PORT, 1));
    }

    @Test
    void aCopyIsReadFromAnyOfItsLevels() throws IOException {
        write("device/uevent", "DRIVER=mlx5_core\nPCI_ID=15B3:1017");
        write("ports/1/state", "1: DOWN");
        write("ports/1/counters/port_xmit_data", "18446744073709551615");
        write("ports/1/counters/symbol_error", "N/A (no PMA)");
        write("ports/1/hw_counters/lifespan", "10");
        for (Path level : List.of(root, root.resolve("class"), root.resolve("class/infiniband"))) {
            Inventory copy = Sysfs.readCopy(level);
            assertThat(copy.all(ObjectKind.DEVICE).getFirst().attributes().get(Keys.DRIVER))
                    .isEqualTo(Value.text("mlx5"));
            assertThat(port(copy, "dev0").attributes()).hasToString("{state=DOWN}");
            assertThat(port(copy, "dev0").counters())
                    .hasToString("{port_xmit_data=18,446,744,073,709,551,615, symbol_error=unknown}");
        }
    }

    @Test
    void aSparseGidTableIsReadWholeAndThenFollowed() throws IOException {
        for (int index = 0; index < 64; index++) {
            write(
                    "ports/1/gids/" + index,
                    index == 40
                            ? "0000:0000:0000:0000:0000:ffff:0a00:0001"
                            : "fe80:0000:0000:0000:0000:0000:0000:0000");
        }
        var sysfs = new Sysfs(root.resolve("class/infiniband"));
        var look = new Inventory(ObjectId.host("h"));
        sysfs.addFacts(look, look.host().child(ObjectKind.DEVICE, "dev0"));
        assertThat(port(look, "dev0").attributes()).hasToString("{gid[40]=::ffff:10.0.0.1}");
        write("ports/1/gids/41", "2001:0db8:0000:0000:0000:0000:0000:0001");
        sysfs.addFacts(look, look.host().child(ObjectKind.DEVICE, "dev0"));
        assertThat(port(look, "dev0").attributes().text("gid[41]")).hasValue("2001:db8::1");
        write("ports/1/gids/60", "2001:0db8:0000:0000:0000:0000:0000:0002");
        for (int reading = 0; reading < Sysfs.READINGS_BETWEEN_WHOLE; reading++) {
            sysfs.addFacts(look, look.host().child(ObjectKind.DEVICE, "dev0"));
        }
        assertThat(port(look, "dev0").attributes().text("gid[60]")).hasValue("2001:db8::2");
    }

    @Test
    void aFolderThatIsNoCopySaysWhatIsWanted() {
        assertThatThrownBy(() -> Sysfs.readCopy(root)).hasMessageContaining("holds no RDMA device");
        assertThatThrownBy(() -> Sysfs.readCopy(root.resolve("absent"))).hasMessageContaining("no such folder");
    }

    @Test
    void otherPeoplesTreesGiveEveryCounterAsItsFileHasIt() throws IOException {
        for (String tree : List.of("hwloc", "procfs", "node_exporter")) {
            Path devices = TestData.shared("truth/public/sysfs/" + tree + "/class/infiniband");
            Inventory copy = Sysfs.readCopy(devices);
            try (Stream<Path> files = Files.walk(devices)) {
                for (Path file : files.filter(each -> each.toString().matches(".*/ports/1/counters/.*"))
                        .toList()) {
                    Value value = port(copy, devices.relativize(file).getName(0).toString())
                            .counters()
                            .get(file.getFileName().toString());
                    assertThat(
                                    value instanceof Value.Unknown(String words)
                                            ? words
                                            : Long.toUnsignedString(
                                                    value.asLong().orElseThrow()))
                            .isEqualTo(Files.readString(file).strip());
                }
            }
        }
    }
}
