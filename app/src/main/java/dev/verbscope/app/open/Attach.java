package dev.verbscope.app.open;

import dev.verbscope.backends.live.LiveHosts;
import dev.verbscope.backends.live.LocalDevices;
import dev.verbscope.backends.live.device.DeviceRun;
import dev.verbscope.backends.live.remote.Route;
import dev.verbscope.backends.live.watch.Wishes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Timeline;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Opens live hosts, for the commands and the window alike. */
public final class Attach {
    /** The name of Verbscope on other hosts, unless the user gives another. */
    public static final String PROGRAM = "verbscope";

    private Attach() {}

    /**
     * The names of this machine's devices. Quick, and safe on any system.
     *
     * @throws InputException saying why there are none
     */
    public static List<String> localDevices() {
        LocalDevices devices = LocalDevices.find();
        if (devices.names().isEmpty()) {
            throw new InputException(devices.whyNone());
        }
        return devices.names();
    }

    /**
     * This machine if there is neither a host nor a command. Nothing starts until the opener is called.
     *
     * @param via the command that replaces ssh, or empty
     * @throws InputException for a name or a command that will not do
     */
    public static Opening to(List<String> hosts, String via, String program, Wishes wishes) {
        List<String> command = Route.words(via);
        if (hosts.isEmpty() && command.isEmpty()) {
            return new Opening("This machine", null, () -> LiveHosts.local(wishes));
        }
        List<String> names =
                hosts.isEmpty() ? List.of("remote") : hosts.stream().distinct().toList();
        if (via.contains("{}") ? hosts.isEmpty() : !command.isEmpty() && names.size() > 1) {
            throw new InputException(
                    hosts.isEmpty()
                            ? "the command has {} for a host, but no host is named"
                            : "with several hosts, the command needs {} where the host goes");
        }
        List<Route> routes =
                names.stream().map(host -> new Route(host, command, program)).toList();
        return new Opening(Words.list(names, "and"), null, () -> LiveHosts.remote(routes, wishes));
    }

    /** A scenario, played on real devices when it is opened. */
    public static Opening onDevices(List<String> devices, Input input) {
        return new Opening(input.name(), null, () -> {
            try {
                return new DeviceRun(devices).play(input.name(), Scenario.parse(input.text(Scenario.LARGEST)), true);
            } catch (InputException e) {
                throw e.in(input.name());
            }
        });
    }

    /**
     * Waits for a live timeline's first look at a host.
     *
     * @throws InputException if there will be none
     */
    public static State firstLook(Timeline timeline) {
        var settled = new CompletableFuture<Boolean>();
        Runnable check = () -> {
            if (timeline.end() > 0 || !timeline.status().growing()) {
                settled.complete(true);
            }
        };
        Runnable unsubscribe = timeline.onChange(check);
        check.run();
        settled.join();
        unsubscribe.run();
        if (timeline.end() == 0) {
            timeline.awaitEnd();
        }
        return timeline.stateAt(0);
    }
}
