package dev.verbscope.app.cli;

import dev.verbscope.app.open.Attach;
import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Opening;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Words;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import tools.jackson.core.exc.JacksonIOException;

/** The root command, which opens the workbench, and the one place where failures become messages and statuses. */
@Command(
        name = "verbscope",
        description = "A debugger's workbench for RDMA. With no command, opens the window.",
        version = "Verbscope 0.1.0")
public final class Cli extends Subcommand {
    private static Map<String, Supplier<Subcommand>> commands() {
        var commands = new LinkedHashMap<String, Supplier<Subcommand>>();
        commands.put("run", RunCommand::new);
        commands.put("decode", DecodeCommand::new);
        commands.put("diff", DiffCommand::new);
        commands.put("layouts", LayoutsCommand::new);
        commands.put("encode", EncodeCommand::new);
        commands.put("rss", RssCommand::new);
        commands.put("explain", ExplainCommand::new);
        commands.put("export", ExportCommand::new);
        commands.put("snapshot", SnapshotCommand::new);
        commands.put("record", RecordCommand::new);
        commands.put("screenshot", ScreenshotCommand::new);
        commands.put("completion", () -> new CompletionCommand(Cli::grammar));
        return commands;
    }

    @Parameters(paramLabel = "FILE", description = "Scenarios, dumps, logs, captures or recordings; - reads a stream.")
    private List<String> files = new ArrayList<>();

    @Option(
            names = "--attach",
            description = "Watch this machine's devices or, over ssh, the hosts named in place of files.")
    private boolean attach;

    @Option(
            names = "--device",
            split = ",",
            paramLabel = "DEV",
            description = "Play the scenarios on these real devices, as run --device does.")
    private List<String> devices = new ArrayList<>();

    @Mixin
    private LiveOptions live = new LiveOptions();

    @Option(names = "--debug", scope = ScopeType.INHERIT, description = "Show a stack trace with an error.")
    private boolean debug;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    private final Terminal streams;
    private final Supplier<Window> workbench;

    private Cli(Terminal streams, Supplier<Window> workbench) {
        this.streams = streams;
        this.workbench = workbench;
    }

    /** Runs a command line and returns its exit status. The window is asked for only if it is needed. */
    public static int run(Terminal terminal, Supplier<Window> window, String... args) {
        var cli = new Cli(terminal, window);
        var help = new StringWriter();
        try {
            if (args.length > 1 && args[0].equals("help") && commands().containsKey(args[1])) {
                return run(terminal, window, args[1], "--help");
            } else if (cli.onlyFiles(args)) {
                cli.files = List.of(args);
                return cli.call();
            }
            int status = cli.parser(args).setOut(new PrintWriter(help)).execute(args);
            terminal.lines(help.toString().replace(System.lineSeparator(), "\n"))
                    .flush();
            return status;
        } catch (RuntimeException | Error e) {
            return cli.report(e);
        }
    }

    /** With nothing to parse, the window need not wait for picocli to load. */
    private boolean onlyFiles(String... args) {
        Set<String> names = commands().keySet();
        return Arrays.stream(args).noneMatch(arg -> names.contains(arg) || (arg.startsWith("-") && arg.length() > 1));
    }

    /** A parser that knows every command, for looking at and not for running. */
    static CommandLine grammar() {
        Supplier<Window> none = () -> {
            throw new IllegalStateException("the grammar runs nothing");
        };
        return new Cli(Terminal.system(), none).parser("--help");
    }

    /** Describing a command to picocli is slow, so only the one that is named is described. */
    private CommandLine parser(String... args) {
        var parser = new CommandLine(this);
        Map<String, Supplier<Subcommand>> commands = commands();
        if (args.length > 0 && commands.containsKey(args[0])) {
            commands.keySet().retainAll(List.of(args[0]));
        } else if (Arrays.stream(args).noneMatch(arg -> arg.startsWith("-") && arg.length() > 1)) {
            commands.keySet().retainAll(List.of(args));
        }
        commands.forEach((name, command) -> parser.addSubcommand(name, command.get()));
        return parser.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                .setExecutionExceptionHandler((failure, _, _) -> report(failure))
                .setParameterExceptionHandler((failure, _) -> {
                    String command = failure.getCommandLine().getCommandSpec().qualifiedName();
                    streams.warn(List.of(String.valueOf(failure.getMessage()), "Try '" + command + " --help'."));
                    return BAD_INPUT;
                });
    }

    @Override
    public Integer call() {
        if (!devices.isEmpty()) {
            if (attach || live.given() || files.isEmpty()) {
                throw new InputException("--device takes scenarios, and goes with no option for live hosts");
            }
            List<Opening> runs = files.stream()
                    .map(file -> Attach.onDevices(devices, Input.of(file, streams.in())))
                    .toList();
            window().show(runs);
            return DONE;
        } else if (attach) {
            Opening hosts = live.opening(files);
            window().show(List.of(hosts));
            return DONE;
        } else if (live.given()) {
            throw new InputException("the options for live hosts need --attach");
        }
        if (!files.isEmpty() && files.getFirst().matches("[a-z]{3,}") && !new File(files.getFirst()).exists()) {
            String word = files.getFirst();
            throw new InputException(
                    word,
                    "no such command or file"
                            + (word.equals("help")
                                    ? "; try --help"
                                    : Words.suggestion(word, commands().keySet())));
        }
        workbench()
                .show(files.stream()
                        .map(file -> Opening.of(Input.of(file, streams.in())))
                        .toList());
        return DONE;
    }

    Terminal streams() {
        return streams;
    }

    Window workbench() {
        return workbench.get();
    }

    /** Says what went wrong, and returns the exit status for it. */
    int report(Throwable failure) {
        boolean wrapper = failure instanceof UncheckedIOException || failure instanceof JacksonIOException;
        Throwable cause = wrapper && failure.getCause() != null ? failure.getCause() : failure;
        int status = BAD_INPUT;
        switch (cause) {
            case IOException e when "Broken pipe".equals(e.getMessage()) -> status = DONE;
            // Whatever reads or writes a file names it in an InputException, so this was standard output.
            case IOException e -> streams.warn(InputException.of("standard output", e));
            case InputException e -> streams.warn(e);
            case OutOfMemoryError _ -> streams.warn("the input is too large for the memory that Java was given");
            default -> {
                String message = "internal error: " + cause;
                streams.warn(debug ? List.of(message) : List.of(message, "Run again with --debug for a stack trace."));
                status = BUG;
            }
        }
        if (debug) {
            var trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            streams.warn(trace.toString().lines().toList());
        }
        return status;
    }
}
