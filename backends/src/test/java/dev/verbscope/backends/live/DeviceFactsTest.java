package dev.verbscope.backends.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.live.sysfs.Sysfs;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeviceFactsTest {
    private static final ObjectId DEVICE = ObjectId.host("h").child(ObjectKind.DEVICE, "rxe0");

    @TempDir
    Path root;

    private DeviceFacts facts;
    private boolean opens;
    private int asked;
    private long now;

    @BeforeEach
    void layOut() throws IOException {
        Files.writeString(Files.createDirectories(root.resolve("rxe0/ports/1")).resolve("state"), "4: ACTIVE\n");
        facts = new DeviceFacts(new Sysfs(root), this::limits, () -> now);
    }

    private boolean limits(Inventory inventory, ObjectId device) {
        asked++;
        if (opens) {
            inventory.describe(device, Values.of("max_qp", Value.number(7)));
        } else {
            inventory.note(device, "Its limits are not known.");
        }
        return opens;
    }

    private Values lookAMinuteLater() {
        now += TimeUnit.MINUTES.toNanos(1);
        var inventory = new Inventory(DEVICE.root());
        facts.addTo(inventory, List.of("rxe0"), new Inventory(DEVICE.root()));
        return inventory.attributes(DEVICE);
    }

    @Test
    void aDeviceThatCouldNotBeOpenedIsAskedAgainAndLosesItsNote() {
        assertThat(lookAMinuteLater().text(Keys.NOTE)).hasValue("Its limits are not known.");
        opens = true;

        Values later = lookAMinuteLater();
        assertThat(later.number("max_qp")).hasValue(7);
        assertThat(later.text(Keys.NOTE)).isEmpty();
    }

    @Test
    void oneThatAnsweredIsOpenedAgainOnlyWhenItsPortChanges() throws IOException {
        opens = true;
        lookAMinuteLater();
        assertThat(lookAMinuteLater().number("max_qp")).hasValue(7);
        assertThat(asked).isOne();

        Files.writeString(root.resolve("rxe0/ports/1/state"), "1: DOWN\n");
        lookAMinuteLater();
        assertThat(asked).isEqualTo(2);
    }
}
