package dev.verbscope.backends.capture.tool;

import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what {@code ibstat} and {@code ibstatus} print. */
final class Ibstat implements LineReader {
    private static final Pattern DEVICE = Pattern.compile("CA:? '([\\w.-]{1,64})'");
    private static final Pattern PORT = Pattern.compile("Port (\\d{1,3}):");
    private static final Pattern BOTH = Pattern.compile("Infiniband device '([\\w.-]{1,64})' port (\\d{1,3}) status:");
    private static final Pattern PAIR = Pattern.compile("([A-Za-z][\\w ]{1,24}):\\s*(.{0,64})");
    /** Our names for theirs; an empty one is passed over. */
    private static final Map<String, String> NAMES = Map.ofEntries(
            Map.entry("ca type", "hca_type"),
            Map.entry("number of ports", "phys_port_cnt"),
            Map.entry("firmware version", "fw_ver"),
            Map.entry("hardware version", "hw_rev"),
            Map.entry("state", Keys.STATE),
            Map.entry("physical state", "phys_state"),
            Map.entry("phys state", "phys_state"),
            Map.entry("rate", "rate"),
            Map.entry("base lid", "lid"),
            Map.entry("lmc", "lmc"),
            Map.entry("sm lid", "sm_lid"),
            Map.entry("capability mask", "port_cap_flags"),
            Map.entry("link layer", "link_layer"),
            Map.entry("node guid", ""),
            Map.entry("system image guid", ""),
            Map.entry("port guid", ""),
            Map.entry("default gid", ""),
            Map.entry("effective speed", ""));

    private final Rounds rounds;
    /** The device or port that the next lines are about. */
    private @Nullable ObjectId subject;

    Ibstat(Rounds rounds) {
        this.rounds = rounds;
    }

    @Override
    public boolean accept(String line) {
        Matcher device = DEVICE.matcher(line);
        Matcher both = BOTH.matcher(line);
        if (device.matches()) {
            subject = rounds.beginDevice("ibstat", device.group(1), "");
            return true;
        } else if (both.matches()) {
            subject = rounds.device(both.group(1)).child(ObjectKind.PORT, both.group(2));
            rounds.begin("ibstatus", subject);
            return true;
        }
        return subject != null && detail(subject, line);
    }

    private boolean detail(ObjectId about, String line) {
        Matcher port = PORT.matcher(line);
        if (port.matches()) {
            ObjectId device = about.kind() == ObjectKind.PORT ? Objects.requireNonNull(about.parent()) : about;
            subject = device.child(ObjectKind.PORT, port.group(1));
            return true;
        }
        Matcher pair = PAIR.matcher(line);
        String name = pair.matches() ? NAMES.get(pair.group(1).replace('_', ' ').toLowerCase(Locale.ROOT)) : null;
        if (name != null && !name.isEmpty() && !pair.group(2).isEmpty()) {
            String printed = pair.group(2).replace("Initializing", "Init");
            rounds.inventory().describe(about, name, Facts.value(about.kind(), name, printed));
        }
        return name != null;
    }

    @Override
    public void end() {
        subject = null;
    }
}
