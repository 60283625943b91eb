package dev.verbscope.app.cli;

import java.util.function.Supplier;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(description = "Print completion for bash and zsh: source <(verbscope completion)")
final class CompletionCommand extends Subcommand {
    private final Supplier<CommandLine> everyCommand;

    CompletionCommand(Supplier<CommandLine> everyCommand) {
        this.everyCommand = everyCommand;
    }

    @Override
    public Integer call() {
        terminal().lines(AutoComplete.bash("verbscope", everyCommand.get()));
        return DONE;
    }
}
