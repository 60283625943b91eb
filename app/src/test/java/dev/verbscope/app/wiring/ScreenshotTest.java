package dev.verbscope.app.wiring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.cli.Cli;
import dev.verbscope.app.cli.Terminal;
import dev.verbscope.model.TestData;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxToolkit;

class ScreenshotTest {
    private final ByteArrayOutputStream errors = new ByteArrayOutputStream();

    @TempDir
    Path folder;

    /** Other tests in this JVM need the toolkit as TestFX starts it. */
    @BeforeAll
    static void startToolkit() throws TimeoutException {
        FxToolkit.registerPrimaryStage();
    }

    private int screenshot(String... options) {
        var args = new ArrayList<>(
                List.of("screenshot", "-o", folder.resolve("out.png").toString(), "--debug"));
        args.add(TestData.path("rxe/tools/loss.pcap").toString());
        Collections.addAll(args, options);
        var terminal = new Terminal(InputStream.nullInputStream(), OutputStream.nullOutputStream(), errors, false);
        return Cli.run(terminal, FxWindow::new, args.toArray(String[]::new));
    }

    private int[] pixels(String... options) throws IOException {
        assertThat(screenshot(options))
                .as(() -> errors.toString(StandardCharsets.UTF_8))
                .isZero();
        BufferedImage image = ImageIO.read(folder.resolve("out.png").toFile());
        return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    }

    private static double brightness(int[] pixels) {
        return IntStream.of(pixels).map(pixel -> pixel >> 8 & 0xff).average().orElseThrow();
    }

    @Test
    void theSizeThemeAndStepDecideThePicture() throws IOException {
        int[] light = pixels("--size", "1366x768", "--step", "3");
        assertThat(light).hasSize(1366 * 768);
        assertThat(brightness(light)).isGreaterThan(220);
        assertThat(Arrays.equals(pixels("--size", "1366x768", "--step", "90"), light))
                .isFalse();
        assertThat(brightness(pixels("--theme", "dark"))).isLessThan(60);
    }

    @Test
    void aStepOrViewThatDoesNotExistIsRefusedAndNothingIsWritten() {
        assertThat(screenshot("--step", "99999")).isEqualTo(2);
        assertThat(screenshot("--view", "stat")).isEqualTo(2);
        assertThat(errors.toString(StandardCharsets.UTF_8))
                .contains("there is no step 99999", "no view 'stat'", "stats");
        assertThat(folder).isEmptyDirectory();
    }
}
