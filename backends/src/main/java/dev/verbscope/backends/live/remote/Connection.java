package dev.verbscope.backends.live.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of ssh or of the user's command. */
final class Connection implements AutoCloseable {
    private static final int LONGEST_BANNER = 1 << 20;
    private static final int LINES_KEPT = 3;
    private static final Duration GRACE = Duration.ofSeconds(3);

    private final Process process;
    private final String program;
    private final InputStream output;
    private final Deque<String> errors = new ArrayDeque<>();
    private final Thread errorReader;
    private volatile String whyCut = "";
    private volatile @Nullable Thread ending;

    Connection(List<String> command) throws IOException {
        program = command.getFirst();
        try {
            process = new ProcessBuilder(command).start();
        } catch (IOException e) {
            throw new IOException(program + " cannot be run; is it installed?", e);
        }
        process.getOutputStream().close();
        output = process.getInputStream();
        errorReader = Thread.ofPlatform().daemon().name("errors of " + program).start(this::keepErrors);
    }

    private void keepErrors() {
        try (BufferedReader lines = process.errorReader(UTF_8)) {
            for (String line; (line = lines.readLine()) != null; ) {
                synchronized (errors) {
                    if (line.equals(RemoteScript.LOGGED_IN)) {
                        errors.clear();
                    } else if (!line.isBlank()) {
                        errors.add(line.strip());
                    }
                    if (errors.size() > LINES_KEPT) {
                        errors.remove();
                    }
                }
            }
        } catch (IOException closed) {
            // The process has been ended.
        }
    }

    /** Passes over what the login printed, and tells whether a recording follows or the tools' output. */
    boolean startsRecording() throws IOException {
        var line = new StringBuilder();
        for (int count = 0, next; count < LONGEST_BANNER && (next = output.read()) >= 0; count++) {
            if (next != '\n') {
                line.append((char) next);
            } else if (RemoteScript.RECORDING.contentEquals(line) || RemoteScript.TOOLS.contentEquals(line)) {
                return RemoteScript.RECORDING.contentEquals(line);
            } else if (line.toString().equals(RemoteScript.RECORDING + "\r")
                    || line.toString().equals(RemoteScript.TOOLS + "\r")) {
                cut(program + " runs the command in a terminal, which alters its output; leave out its -t");
                break;
            } else {
                line.setLength(0);
            }
        }
        throw new EOFException();
    }

    InputStream output() {
        return output;
    }

    /** Why the output ended: the last that was said on standard error, or else the exit status. */
    String epitaph() {
        if (!whyCut.isEmpty()) {
            return whyCut;
        }
        try {
            boolean ended = process.waitFor(GRACE) && errorReader.join(GRACE);
            synchronized (errors) {
                return !errors.isEmpty()
                        ? String.join(" ", errors).replace("verbscope: ", "")
                        : ended
                                ? program + " ended with status " + process.exitValue()
                                : program + " gave no usable answer";
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return "interrupted";
        }
    }

    /** Starts to end the command and what it started, which also wakes whoever reads its output. Does not wait. */
    synchronized void cut(String why) {
        if (ending == null) {
            whyCut = why;
            List<ProcessHandle> all = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                    .toList();
            all.forEach(ProcessHandle::destroy);
            // One that is stopped, or stuck on a dead connection, takes no notice of the polite signal.
            ending = Thread.ofPlatform().daemon().name("end " + program).start(() -> finishOff(all));
        }
    }

    private void finishOff(List<ProcessHandle> all) {
        try {
            // Standard error closes when the last of them has gone.
            if (process.waitFor(GRACE)) {
                errorReader.join(GRACE);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        all.forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public void close() {
        cut("");
        try {
            Objects.requireNonNull(ending).join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
