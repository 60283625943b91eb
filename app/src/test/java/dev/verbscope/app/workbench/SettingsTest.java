package dev.verbscope.app.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsTest {
    @TempDir
    Path folder;

    @Test
    void twoWindowsKeepEachOthersChanges() {
        Path file = folder.resolve("new/window.properties");
        Settings one = Settings.load(file);
        Settings other = Settings.load(file);
        one.put("theme", "DARK");
        RecentFiles.add(other, Path.of("/tmp/größe = 1.txt"));
        one.save();
        other.save();

        Settings next = Settings.load(file);
        assertThat(next.get("theme")).contains("DARK");
        assertThat(next.get("recent")).contains("/tmp/größe = 1.txt");
    }

    @Test
    void damageCountsAsAbsence() throws IOException {
        Path file = Files.write(
                folder.resolve("window.properties"),
                "zoom=wide\nrecent=a\0b\nx=\\u12\n\377".getBytes(StandardCharsets.ISO_8859_1));
        Settings settings = Settings.load(file);
        assertThat(settings.get("zoom", Double::valueOf)).isEmpty();
        assertThat(RecentFiles.of(settings)).isEmpty();
        assertThat(Settings.load(folder).get("zoom")).isEmpty();
    }
}
