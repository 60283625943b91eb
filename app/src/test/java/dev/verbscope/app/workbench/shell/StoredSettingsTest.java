package dev.verbscope.app.workbench.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.workbench.RecentFiles;
import dev.verbscope.app.workbench.Settings;
import dev.verbscope.app.workbench.Timelines;
import dev.verbscope.app.workbench.theme.Appearance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredSettingsTest extends WindowTest {
    /** What the first release wrote. Every later one must read it. */
    private static final String FIRST_RELEASE = """
            #Verbscope's window
            layout.debug.scenario.no-editor.no-memory.no-rings.no-stats=row(300\\:[events] 700\\:[devices sequence* gone])
            recent=/tmp/one.pcap\\n/tmp/two.txt
            theme=DARK
            window=20 30 900 700
            window.maximised=false
            zoom=1.2
            """;

    @TempDir
    Path folder;

    private void startWith(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("window.properties"), text);
        Settings stored = Settings.load(file);
        text.lines()
                .map(line -> line.replaceFirst("=.*", ""))
                .forEach(key -> stored.get(key).ifPresent(value -> settings.put(key, value)));
        fx(() -> {
            Preferences.applyAppearance(settings);
            Preferences.place(stage, settings);
        });
    }

    @Test
    void theFirstReleasesSettingsAreReadWhole() throws IOException {
        startWith(FIRST_RELEASE);
        assertThat(List.of(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight()))
                .containsExactly(20.0, 30.0, 900.0, 700.0);
        start(Timelines.loss());
        assertThat(groups()).isEqualTo("[[events], [devices sequence*]]");
        assertThat(fx(() -> Appearance.theme().get() + " " + Appearance.zoom().get()))
                .isEqualTo("DARK 1.2");
        assertThat(RecentFiles.of(settings)).hasSize(2);
    }

    @Test
    void damagedSettingsGiveTheDefaults() throws IOException {
        startWith(FIRST_RELEASE
                .replace("DARK", "PLAID")
                .replace("1.2", "NaN")
                .replace("20 30 900", "99999 30 -900")
                .replace("gone]", ""));
        assertThat(stage.getX()).isLessThan(1000);
        start(Timelines.loss());
        assertThat(groups()).startsWith("[[devices], [sequence]");
        assertThat(fx(() -> Appearance.zoom().get())).isEqualTo(1);
    }
}
