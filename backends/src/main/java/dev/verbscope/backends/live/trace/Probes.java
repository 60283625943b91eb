package dev.verbscope.backends.live.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.verbscope.backends.live.libc.Failure;
import dev.verbscope.backends.live.libc.Libc;
import dev.verbscope.model.base.InputException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Our kprobes and the tracefs instance that collects their hits; nothing of anyone else's tracing is touched.
 *
 * <p>A small shell stands by from before the first change, and takes all of it away when its standard input closes.
 * That happens however this process ends, kill -9 included. Should the shell be killed too, the next trace sweeps up.
 */
final class Probes implements AutoCloseable {
    private static final String PREFIX = "verbscope_";
    private static final Pattern OURS = Pattern.compile(PREFIX + "(\\d{1,10})_\\d+");
    private static final List<String> TRACEFS = List.of("/sys/kernel/tracing", "/sys/kernel/debug/tracing");
    /** An instance that is being read cannot be removed, and its reader may take a moment to die. */
    private static final String JANITOR = """
            trap '' HUP INT TERM PIPE; read -r _; cd "$1" || exit
            for try in $3; do rmdir "instances/$2" || [ ! -d "instances/$2" ] && break; sleep 0.2; done
            [ -d "instances/$2" ] || for probe in enter check leave; do echo "-:$2/$probe" >>kprobe_events; done""";

    private static final AtomicInteger STARTED = new AtomicInteger();

    private final Path tracefs;
    private final String name = PREFIX + ProcessHandle.current().pid() + "_" + STARTED.incrementAndGet();
    private final Process janitor;
    private int pipe = -1;

    Probes(Path tracefs) throws IOException {
        this.tracefs = tracefs;
        sweep();
        janitor = janitor(name, "1 2 3 4 5 6 7 8 9 10");
    }

    /** Throws {@link InputException} if there is none that we may write to. */
    static Path findTracefs() {
        for (String folder : TRACEFS) {
            if (Files.isWritable(Path.of(folder, "kprobe_events"))) {
                return Path.of(folder);
            }
        }
        Path usual = Path.of(TRACEFS.getFirst());
        throw new InputException(
                Files.exists(usual.resolve("trace")) && !Files.exists(usual.resolve("kprobe_events"))
                        ? "tracing needs a kernel built with CONFIG_KPROBE_EVENTS"
                        : "tracing modify_qp needs root, and tracefs mounted for writing at " + usual);
    }

    /** Defines one of the probes "enter", "check" and "leave"; {@code kind} is "p" or "r" with its count. */
    void define(String kind, String probe, String target) throws IOException {
        // Opened in any other way than for appending, this file loses everyone's probes.
        Files.writeString(
                tracefs.resolve("kprobe_events"),
                kind + ":" + name + "/" + probe + " " + target + "\n",
                StandardOpenOption.APPEND);
    }

    void enable() throws IOException {
        Path instance = Files.createDirectory(tracefs.resolve("instances").resolve(name));
        Files.writeString(instance.resolve("trace_clock"), "mono");
        // A new instance inherits the output format of the main one.
        for (String option : List.of("context-info", "nolatency-format", "noraw", "nohex", "nobin", "nofields")) {
            if (Files.exists(instance.resolve("options").resolve(option.replaceFirst("^no", "")))) {
                Files.writeString(instance.resolve("trace_options"), option);
            }
        }
        pipe = Libc.openWithoutBlocking(instance.resolve("trace_pipe"));
        Files.writeString(instance.resolve("events").resolve(name).resolve("enable"), "1");
    }

    /** Returns 0 if there is nothing new. */
    int read(MemorySegment buffer) throws Failure {
        return Libc.read(pipe, buffer);
    }

    private void sweep() throws IOException {
        String[] instances =
                Objects.requireNonNullElse(tracefs.resolve("instances").toFile().list(), new String[0]);
        Matcher found = OURS.matcher(
                String.join(" ", instances) + " " + Files.readString(tracefs.resolve("kprobe_events"), ISO_8859_1));
        var orphans = new TreeSet<String>();
        while (found.find()) {
            if (found.group().equals(name)
                    || ProcessHandle.of(Long.parseLong(found.group(1))).isEmpty()) {
                orphans.add(found.group());
            }
        }
        for (String orphan : orphans) {
            finish(janitor(orphan, "1"));
        }
    }

    private Process janitor(String group, String tries) throws IOException {
        return new ProcessBuilder("/bin/sh", "-c", JANITOR, "verbscope-janitor", tracefs.toString(), group, tries)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    private static void finish(Process shell) {
        try {
            shell.getOutputStream().close();
            shell.waitFor(10, TimeUnit.SECONDS);
        } catch (IOException gone) {
            // It is gone already, and the next trace will sweep up.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        if (pipe >= 0) {
            Libc.close(pipe);
            pipe = -1;
        }
        finish(janitor);
    }
}
