package dev.verbscope.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.io.BufferedOutputStream;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/** A command's three streams. All text goes through here, so nothing from a user's file can steer the terminal. */
public final class Terminal {
    private static final long PROGRESS_PERIOD_NANOS = 250_000_000;

    /** The few ways to set text apart. They show only on a terminal. */
    public enum Style {
        BOLD(1),
        FAINT(2),
        RED(31),
        GREEN(32),
        YELLOW(33);

        private final int code;

        Style(int code) {
            this.code = code;
        }
    }

    private final InputStream in;
    private final OutputStream out;
    private final PrintStream err;
    private final boolean interactive;
    private final boolean coloured;
    private boolean progressShown;

    public Terminal(InputStream in, OutputStream out, OutputStream err, boolean interactive) {
        this.in = in;
        this.out = new BufferedOutputStream(out, 1 << 16);
        this.err = new PrintStream(err, true, UTF_8);
        this.interactive = interactive;
        this.coloured =
                interactive && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    }

    @SuppressWarnings("SystemConsoleNull") // since JDK 25 it is null again when a stream is redirected
    public static Terminal system() {
        Console console = System.console();
        boolean interactive = console != null && console.isTerminal() && !"dumb".equals(System.getenv("TERM"));
        return new Terminal(System.in, new FileOutputStream(FileDescriptor.out), System.err, interactive);
    }

    public InputStream in() {
        return in;
    }

    /** Standard output, for bytes that are no text. Flush it, but do not close it. */
    public OutputStream binary() {
        return out;
    }

    public boolean interactive() {
        return interactive;
    }

    public Terminal print(String text) {
        return write(Words.printableLine(text));
    }

    /** Whole lines, each with its line feed. */
    public Terminal lines(String text) {
        return write(Words.printable(text));
    }

    public Terminal print(Style style, String text) {
        return coloured ? write("\033[" + style.code + "m").print(text).write("\033[0m") : print(text);
    }

    public void line(String text) {
        print(text).line();
    }

    public void line() {
        write("\n");
    }

    /** Writes one JSON document on one line. */
    public void json(Consumer<JsonGenerator> document) {
        clearProgress();
        var factory = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .build();
        try (var generator = factory.createGenerator(ObjectWriteContext.empty(), out)) {
            document.accept(generator);
        }
        line();
    }

    public void warn(InputException problem) {
        warn(String.valueOf(problem.getMessage()).lines().toList());
    }

    /** A message on standard error. */
    public void warn(String message) {
        warn(List.of(message));
    }

    public void warn(List<String> lines) {
        clearProgress();
        try {
            out.flush();
        } catch (IOException e) {
            // The message may be about this very failure, and must still get out.
        }
        err.println("verbscope: " + lines.stream().map(Words::printableLine).collect(Collectors.joining("\n")));
    }

    /** Shows a percentage on a terminal, once the work has taken long enough to notice. */
    public Progress progress(String what) {
        return !interactive ? Progress.NONE : new ProgressLine(what);
    }

    /** Waits for a timeline to load, with progress, and says so on standard error if it is partial. */
    public Status await(Timeline timeline) {
        Progress progress = progress(timeline.source().title());
        Runnable unsubscribe = timeline.onChange(
                () -> progress.report((long) (timeline.status().fraction() * 100), 100));
        try {
            Status status = timeline.awaitEnd();
            if (status.phase() == Status.Phase.PARTIAL) {
                warn(timeline.source().title() + ": " + status.message());
            }
            return status;
        } finally {
            unsubscribe.run();
            clearProgress();
        }
    }

    public void flush() {
        clearProgress();
        try {
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Terminal write(String text) {
        clearProgress();
        try {
            out.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return this;
    }

    private synchronized void showProgress(String text) {
        progressShown = true;
        err.print("\r\033[K" + Words.printableLine(text));
    }

    private synchronized void clearProgress() {
        if (progressShown) {
            progressShown = false;
            err.print("\r\033[K");
        }
    }

    private final class ProgressLine implements Progress {
        private final String what;
        private long shownAt = System.nanoTime();

        ProgressLine(String what) {
            this.what = what;
        }

        @Override
        public void report(long done, long total) {
            if (System.nanoTime() - shownAt > PROGRESS_PERIOD_NANOS) {
                shownAt = System.nanoTime();
                showProgress(what + (total > 0 && done >= 0 ? " " + 100 * done / total + "%" : " ..."));
            }
        }

        @Override
        public boolean cancelled() {
            return false;
        }
    }
}
