package dev.verbscope.app;

import dev.verbscope.app.cli.Cli;
import dev.verbscope.app.cli.Terminal;
import java.io.InputStream;
import java.io.OutputStream;

/** Does the usual work once, so that the JVM learns what to put in the launcher's start-up cache. */
public final class Rehearsal {
    private Rehearsal() {}

    /** The arguments are "commands" or "window", and a folder for scratch files. */
    public static void main(String[] args) {
        var terminal = new Terminal(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err, false);
        System.exit(Cli.run(
                terminal,
                () -> {
                    throw new IllegalStateException();
                },
                "--help"));
    }
}
