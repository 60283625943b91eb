package dev.verbscope.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.wiring.FxWindow;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** GTK changes the environment as it starts, so nothing that calls native code may be running then. */
@EnabledOnOs(OS.LINUX)
class StartUpOrderTest {
    /** The name is not that of a display, so the toolkit fails, and whatever was started came before it. */
    @ParameterizedTest
    @CsvSource({"-, 0", "--attach --via true, 0", "saved.log, 1"})
    void onlyAFileIsOpenedBeforeTheToolkitHasStarted(String arguments, int opened, @TempDir Path folder)
            throws Exception {
        Files.writeString(folder.resolve("saved.log"), "");
        Invocation launch = Child.run(
                folder,
                "program[-1]='" + Watched.class.getName() + "'; DISPLAY=none XDG_CONFIG_HOME=$PWD verbscope "
                        + arguments);
        assertThat(launch.err()).contains("cannot open the window");
        assertThat(launch.out().lines().filter(maker -> maker.contains("Opening.started")))
                .hasSize(opened);
        assertThat(launch.out().lines().filter(maker -> maker.contains("FxWindow")))
                .as("the style sheet's")
                .hasSize(1);
    }

    /** The window, which prints where our code makes a thread. */
    static final class Watched {
        private static final ThreadLocal<String> INHERITED = new InheritableThreadLocal<>() {
            @Override
            protected String childValue(String value) {
                StackWalker.getInstance()
                        .walk(frames -> frames.dropWhile(
                                        frame -> frame.getMethodName().equals("childValue"))
                                .filter(frame -> !frame.getClassName().matches("(java|jdk|sun)\\..*"))
                                .findFirst())
                        .filter(maker -> maker.getClassName().startsWith("dev.verbscope"))
                        .ifPresent(System.out::println);
                return value;
            }
        };

        public static void main(String[] args) {
            INHERITED.set("");
            System.exit(Cli.run(Terminal.system(), FxWindow::new, args));
        }
    }
}
