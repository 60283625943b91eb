package dev.verbscope.app.wiring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.open.Attach;
import dev.verbscope.app.views.devices.DevicesView;
import dev.verbscope.app.workbench.ViewTest;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Timeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.control.TextField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class AttachCommandsTest extends ViewTest {
    private void attach(String hosts, String via) {
        show(new Journal(new Source("", Origin.TEXT, "")), DevicesView::new, new AttachCommands());
        dialogs.fillIn(form -> {
            ((TextField) form.lookup("#attach-hosts")).setText(hosts);
            ((TextField) form.lookup("#attach-via")).setText(via);
        });
        run("file.attach");
    }

    @Test
    void theFormOpensAHostThroughTheUsersCommandAndRemembersIt(@TempDir Path folder) throws IOException {
        Path host = Files.writeString(
                folder.resolve("host"),
                "echo @verbscope-tools; echo \"0: $1_0: node_type ca\"; echo @verbscope-look; exec sleep 60");
        attach(" pod ", "sh " + host + " {}");
        try (Timeline timeline = fx(() -> opened.getFirst().session().timeline())) {
            assertThat(Attach.firstLook(timeline).all(ObjectKind.DEVICE))
                    .extracting(device -> device.id().toString())
                    .containsExactly("pod/pod_0");
        }
        assertThat(settings.get("attach.hosts")).hasValue(" pod ");
    }

    @Test
    void aNameThatIsAnOptionOpensNothingAndSaysWhy() {
        attach("-v", "");
        assertThat(opened).isEmpty();
        assertThat(noticeTexts()).singleElement().asString().contains("is not a host name");
    }
}
