package dev.verbscope.backends.capture.tool;

import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.counters.Counters;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the text that {@code rdma dev}, {@code link}, {@code res} and {@code statistic} print. */
final class RdmaText implements LineReader {
    private static final Pattern LINK = Pattern.compile("(?:link|\\d+/\\d+:)\\s+([^\\s/]+)/(\\d+|-):?(?:\\s+(.*))?");
    private static final Pattern DEVICE = Pattern.compile(
            "(?:dev\\s+(\\S+)|(\\d+):\\s+(\\S+):)\\s+((?:node_type|pd|cqn|mrn|pdn|ctxn|srqn|cm-idn)\\s.*)");
    private static final Pattern LIST = Pattern.compile("(caps|LQPN):\\s*<(.*)>");
    private static final Pattern COUNTER = Pattern.compile("\\w++\\s++\\d++(?:\\s.*)?");
    private static final Pattern SPACES = Pattern.compile("\\s+");
    private static final Pattern SYSTEM = Pattern.compile("netns (shared|exclusive)\\b.*");
    /** By these a line is known as the rest of one that a mailer wrapped. */
    private static final Set<String> NAMES =
            Set.of(("lqpn rqpn type state rq-psn sq-psn path-mig-state pdn pid comm cqn"
                            + " cqe users poll-ctx adaptive-moderation ctxn rkey lkey iova mrlen local_dma_lkey unsafe_global_rkey qp-type"
                            + " ps dev-type transport-type src-addr dst-addr fw node_guid sys_image_guid protocol subnet_prefix lid sm_lid"
                            + " lmc physical_state netdev netdev_index")
                    .split(" "));

    private final Rounds rounds;
    private @Nullable RdmaRecord open;
    /** A name that ended the last line, and whose value a mailer has wrapped onto the next. */
    private String dangling = "";

    RdmaText(Rounds rounds) {
        this.rounds = rounds;
    }

    @Override
    public boolean accept(String line) {
        Matcher link = LINK.matcher(line);
        if (link.matches()) {
            RdmaRecord record = begin(link.group(1));
            if (!link.group(2).equals("-")) {
                record.put(Keys.PORT, link.group(2));
            }
            pairs(Objects.requireNonNullElse(link.group(3), ""), record::put);
            return true;
        }
        Matcher device = DEVICE.matcher(line);
        if (device.matches()) {
            RdmaRecord record = begin(device.group(1) != null ? device.group(1) : device.group(3));
            if (device.group(2) != null) {
                record.put(Facts.DEVICE_INDEX, device.group(2));
            }
            pairs(device.group(4), record::put);
            return true;
        } else if (SYSTEM.matcher(line).matches()) {
            pairs(
                    line,
                    (name, value) -> rounds.inventory()
                            .describe(rounds.inventory().host(), Facts.name(name), Value.text(value)));
            return true;
        }
        return open != null && continues(open, dangling.isEmpty() ? line : dangling + " " + line);
    }

    private boolean continues(RdmaRecord record, String line) {
        Matcher list = LIST.matcher(line);
        if (list.matches()) {
            record.put(
                    list.group(1).toLowerCase(Locale.ROOT),
                    list.group(2).replace(" ", "").replace(",", list.group(1).equals("caps") ? " " : ","));
            return true;
        } else if (line.startsWith("drv_")
                || isRest(record, line)
                || (record.takesCounters() && COUNTER.matcher(line).matches())) {
            pairs(line, record::put);
            return true;
        }
        return false;
    }

    private static boolean isRest(RdmaRecord record, String line) {
        String[] words = SPACES.split(line, -1);
        // These come last but for addresses and an index, so what follows them is prose, such as "ps aux".
        if ((record.has(Keys.COMMAND) || record.has("netdev"))
                && !words[0].endsWith("-addr")
                && !words[0].equals("netdev_index")) {
            return false;
        }
        for (int at = 0; at < words.length; at += 2) {
            if (!NAMES.contains(words[at]) || record.has(Facts.name(words[at]))) {
                return at > 0 && (words[at - 2].equals(Keys.COMMAND) || words[at].startsWith("drv_"));
            }
        }
        return true;
    }

    private RdmaRecord begin(String device) {
        end();
        var record = new RdmaRecord();
        record.put("ifname", device);
        open = record;
        return record;
    }

    private void pairs(String text, BiConsumer<String, String> pair) {
        List<String> words = List.of(SPACES.split(text.strip(), -1));
        int at = 0;
        while (at + 1 < words.size()) {
            int end = at + 2;
            // A command may hold spaces. Only a driver's details follow it, or a counter set's counters.
            while (words.get(at).equals(Keys.COMMAND) && end < words.size() && !startsPair(words.get(end))) {
                end++;
            }
            pair.accept(words.get(at), String.join(" ", words.subList(at + 1, end)));
            at = end;
        }
        dangling = at < words.size() ? words.get(at) : "";
    }

    /** Whether rdma prints this word before a value. */
    static boolean isName(String word) {
        return NAMES.contains(word) || startsPair(word);
    }

    private static boolean startsPair(String word) {
        return word.startsWith("drv_")
                || word.endsWith("-addr")
                || Counters.meaning(word).isPresent();
    }

    @Override
    public void end() {
        if (open != null) {
            open.addTo(rounds);
            open = null;
        }
    }
}
