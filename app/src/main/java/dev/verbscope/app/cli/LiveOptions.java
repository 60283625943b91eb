package dev.verbscope.app.cli;

import dev.verbscope.app.open.Attach;
import dev.verbscope.app.open.Opening;
import dev.verbscope.backends.live.watch.Picks;
import dev.verbscope.backends.live.watch.Wishes;
import dev.verbscope.model.base.InputException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** The options of everything that reads live hosts. */
final class LiveOptions {
    private static final Pattern DURATION = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?|\\.\\d{1,9}) ?(ms|s|m|min|h)");
    private static final Duration SHORTEST_INTERVAL = Duration.ofMillis(10);

    @Option(
            names = "--via",
            paramLabel = "COMMAND",
            description = "Reach the host with this in place of ssh, such as 'kubectl exec {} --'; {} is the host.")
    private String via = "";

    @Option(
            names = "--remote-program",
            paramLabel = "PATH",
            description = "Where Verbscope is on the host, if not on its PATH.")
    private String program = Attach.PROGRAM;

    @Option(
            names = "--interval",
            paramLabel = "TIME",
            description = "Between refreshes. By default 500ms, or longer to stay under 5%% of a core.")
    private String interval = "";

    @Option(
            names = "--rings",
            split = ",",
            paramLabel = "QP",
            description = "Read these rxe QPs' rings out of their processes: NUMBER, DEVICE/NUMBER or all.")
    private List<String> rings = new ArrayList<>();

    @Option(
            names = "--contexts",
            split = ",",
            paramLabel = "QP",
            description = "Read these QPs' raw contexts, even on a device with very many.")
    private List<String> contexts = new ArrayList<>();

    @Option(names = "--trace", description = "Trace every modify_qp with kprobes. Needs root.")
    private boolean trace;

    @Option(names = "--keys", description = "Keep memory keys and inline data, which are otherwise left out.")
    private boolean keys;

    /** This machine if there is no host. */
    Opening opening(List<String> hosts) {
        Duration period = interval.isEmpty() ? Duration.ZERO : duration("--interval", interval);
        if (!interval.isEmpty() && period.compareTo(SHORTEST_INTERVAL) < 0) {
            throw new InputException("--interval must be at least " + SHORTEST_INTERVAL.toMillis() + "ms");
        }
        return Attach.to(
                hosts, via, program, new Wishes(period, keys, trace, Picks.parse(rings), Picks.parse(contexts)));
    }

    /** Whether any of these options was given. */
    boolean given() {
        return keys
                || trace
                || !(via + interval).isEmpty()
                || !rings.isEmpty()
                || !contexts.isEmpty()
                || !program.equals(Attach.PROGRAM);
    }

    static Duration duration(String option, String text) {
        Matcher parts = DURATION.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new InputException(
                    option + " needs a number and a unit, such as 500ms, 10s, 5m or 2h, not '" + text + "'");
        }
        double unit = switch (parts.group(2)) {
            case "ms" -> 1e6;
            case "s" -> 1e9;
            case "h" -> 3600e9;
            default -> 60e9;
        };
        return Duration.ofNanos(Math.min(Long.MAX_VALUE / 4, Math.round(Double.parseDouble(parts.group(1)) * unit)));
    }
}
