package dev.verbscope.app.lab;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Timeline;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Debian's OpenSSH server on the VM's loopback, with the real driver behind it. */
class SshLabIT {
    private final Lab lab = Lab.on(Lab.NEWEST);

    @Test
    void withoutVerbscopeOnTheHostRdmaAndSysfsAreRead() throws IOException {
        JsonNode snapshot = JsonMapper.shared().readTree(lab.output("ssh-tools"));
        lab.assertQpsAreRdmas(snapshot);
        assertThat(snapshot.get("note").asString()).startsWith("Read through rdma and sysfs.");
        assertThat(snapshot.at("/devices/1/ports/0/gids/1/netdev").asString()).isEqualTo("veth1");
        assertThat(snapshot.at("/devices/0/mrs/0/rkey").isNull()).isTrue();
    }

    @Test
    void aConnectionThatIsCutAndOneThatFallsSilentAreGapsThatSayWhyAndEnd() throws IOException {
        assertThat(lab.text("ssh.err"))
                .containsPattern("No connection to lab: .*127.0.0.1.*\nverbscope: Read lab again")
                .containsPattern(
                        "No connection to lab: (nothing has come for|.*not responding).*\nverbscope: Read lab again");
        try (Timeline timeline = lab.recording("ssh.vsr")) {
            assertThat(Lab.events(timeline))
                    .extracting(Event::kind)
                    .containsSubsequence(
                            EventKind.REFRESH, EventKind.GAP, EventKind.REFRESH, EventKind.GAP, EventKind.REFRESH);
            assertThat(timeline.stateAt(0).all(ObjectKind.QP)).hasSize(4);
            State last = timeline.stateAt(timeline.end());
            assertThat(last.all(ObjectKind.QP))
                    .hasSize(4)
                    .allMatch(qp -> qp.id().root().name().equals("lab"));
            assertThat(lab.text("ssh.left"))
                    .as("processes and probes on either end")
                    .isEmpty();
            // Only Verbscope itself tells the kernel's release.
            assertThat(last.object(ObjectId.host("lab"))
                            .orElseThrow()
                            .attributes()
                            .text("kernel_release")
                            .orElseThrow())
                    .startsWith(Lab.NEWEST);
        }
    }

    @Test
    void theWindowDrawsAStreamedRecording() throws Exception {
        lab.run(lab.command(TestData.root().resolve("verbscope"), "screenshot", "-", "-o", "window.png")
                .redirectInput(lab.folder().resolve("pingpong.vsr").toFile()));
        assertThat(lab.text("window.png")).startsWith("\u0089PNG").hasSizeGreaterThan(50_000);
    }
}
