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
                    if (!line.isBlank()) {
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

    /** Ends the command and what it started, which also wakes whoever reads its output. */
    @Override
    public void close() {
        List<ProcessHandle> started = process.descendants().toList();
        process.toHandle().destroy();
        started.forEach(ProcessHandle::destroy);
    }
}
