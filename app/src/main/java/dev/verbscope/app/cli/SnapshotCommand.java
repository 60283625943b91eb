package dev.verbscope.app.cli;

import dev.verbscope.app.open.Attach;
import dev.verbscope.backends.live.LiveHosts;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Timeline;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints one look at a host. */
@Command(description = "List the RDMA devices of a host and all their objects, once.")
final class SnapshotCommand extends Subcommand {
    @Option(names = "--ssh", paramLabel = "HOST", description = "Read this host over ssh.")
    private @Nullable String host;

    @Option(names = "--sysfs", paramLabel = "DIR", description = "Read a copy of /sys or /sys/class/infiniband.")
    private @Nullable Path sysfs;

    @Option(names = "--json", description = "Print one JSON document on one line.")
    private boolean json;

    @Option(
            names = {"-v", "--verbose"},
            description = "Also print every limit, attribute and counter, with what it means.")
    private boolean verbose;

    @Mixin
    private LiveOptions live = new LiveOptions();

    @Override
    public Integer call() {
        if (sysfs != null && (host != null || live.given())) {
            throw new InputException("--sysfs reads a copy, so it goes with no option for live hosts");
        }
        State state;
        try (Timeline timeline = sysfs != null
                ? LiveHosts.copied(sysfs)
                : live.opening(host == null ? List.of() : List.of(host))
                        .opener()
                        .get()) {
            state = Attach.firstLook(timeline);
        }
        if (json) {
            terminal().json(out -> SnapshotJson.write(out, state));
        } else {
            new SnapshotText(terminal(), state, verbose).print();
        }
        return DONE;
    }
}
