package dev.verbscope.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.app.Verbscope;
import java.io.IOException;
import java.nio.file.Path;

/** Verbscope in a process of its own, with a small heap, which is killed if it outstays a minute. */
final class Child {
    private Child() {}

    /** In the script, {@code verbscope} runs the program, and {@code exec "${program[@]}"} becomes it. */
    static Process start(Path folder, String script) throws IOException {
        String preamble = """
                program=("$0" -Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -cp "$1" "$2")
                verbscope() { timeout -s KILL 60 "${program[@]}" "$@"; }
                """;
        return new ProcessBuilder(
                        "bash",
                        "-c",
                        preamble + script,
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        System.getProperty("java.class.path"),
                        Verbscope.class.getName())
                .directory(folder.toFile())
                .start();
    }

    /** Errors are read last, so they must fit in a pipe. */
    static Invocation run(Path folder, String script) throws IOException, InterruptedException {
        Process child = start(folder, script);
        child.getOutputStream().close();
        String out = new String(child.getInputStream().readAllBytes(), UTF_8);
        String err = new String(child.getErrorStream().readAllBytes(), UTF_8);
        return new Invocation(child.waitFor(), out, err);
    }
}
