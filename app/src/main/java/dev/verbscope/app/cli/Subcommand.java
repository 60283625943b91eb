package dev.verbscope.app.cli;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.SafeFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.ToIntFunction;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What every command shares. {@link #call} returns the exit status, or throws {@link InputException}. */
public abstract class Subcommand implements Callable<Integer> {
    public static final int DONE = 0;
    public static final int DIFFERENT = 1;
    public static final int BAD_INPUT = 2;
    /** A fault of ours; EX_SOFTWARE in sysexits.h. */
    public static final int BUG = 70;

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    protected final Terminal terminal() {
        return cli().streams();
    }

    protected final Window window() {
        return cli().workbench();
    }

    /** Handles each file even if an earlier one was bad, and returns the highest status. */
    protected final int forEachFile(List<String> files, ToIntFunction<String> handler) {
        int status = DONE;
        for (String file : files) {
            try {
                status = Math.max(status, handler.applyAsInt(file));
            } catch (InputException e) {
                status = Math.max(status, cli().report(e.in(file)));
            }
            terminal().flush();
        }
        return status;
    }

    /** Throws if writing the output would replace the input. */
    protected static void refuseToOverwrite(String input, Path output) throws IOException {
        if (!input.equals("-")
                && new File(input).isFile()
                && Files.exists(output)
                && Files.isSameFile(output, Path.of(input))) {
            throw new InputException(output.toString(), "is the input, and would be overwritten");
        }
    }

    protected static boolean isStandardOutput(Path output) {
        return List.of("-", "/dev/stdout", "/dev/fd/1").contains(output.toString());
    }

    /** Writes standard output, or saves a file. */
    protected final void write(Path output, SafeFiles.Contents contents) throws IOException {
        if (isStandardOutput(output)) {
            contents.writeTo(terminal().binary());
        } else {
            SafeFiles.save(output, contents);
        }
    }

    private Cli cli() {
        return (Cli) spec.root().userObject();
    }
}
