package dev.verbscope.app.workbench.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.cli.Invocation;
import dev.verbscope.app.workbench.Perspective;
import dev.verbscope.app.workbench.RecentFiles;
import dev.verbscope.app.workbench.Settings;
import dev.verbscope.app.workbench.dock.Arrangement;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.model.TestData;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.layout.Catalog;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What users stored with the first release opens whole in every later one. RecordingsTest has the recording. */
class Version1FilesTest {
    @Test
    void theScenarioPlays() {
        JsonNode observed = Invocation.run("run", "--json", TestData.path("version-1/scenario.yaml"))
                .documents()
                .getFirst();
        assertThat(observed.at("/packets/1/fate").asString()).isEqualTo("dropped");
        assertThat(observed.at("/completions/a.send_cq").valueStream())
                .map(wc -> wc.get("status").asString() + " " + wc.get("byte_len"))
                .containsExactly("SUCCESS 4096", "SUCCESS 65536", "SUCCESS 65536", "SUCCESS 65536");
    }

    @Test
    void theUsersLayoutDecodes() {
        var catalog = new Catalog(TestData.path("version-1/layouts"));
        var decoded = catalog.get("acme.cqe").decode(Bytes.ofHex("0000001b000c00000000000000000002"));
        assertThat(catalog.problems()).isEmpty();
        assertThat(decoded.fields()).containsEntry("qpn", "0x1b").containsEntry("flags.solicited", "0x1");
        assertThat(decoded.meanings()).containsEntry("status", "OK").containsEntry("length", "4096");
    }

    @Test
    void theSettingsApply() {
        Settings settings = Settings.load(TestData.path("version-1/window.properties"));
        var scenario = new Survey(Survey.Kind.SCENARIO, Set.of(), false, 0, Selection.NONE);
        assertThat(new Layouts(scenario, Room.SNUG, false)
                        .of(Perspective.DEBUG, settings)
                        .groupOf("findings"))
                .contains(new Arrangement.Group(List.of("events", "findings"), "events"));
        assertThat(RecentFiles.of(settings)).containsExactly(Path.of("/data/night.vsr"), Path.of("/data/kern.log"));
        assertThat(Preferences.zoom(settings)).isEqualTo(1.25);
    }
}
