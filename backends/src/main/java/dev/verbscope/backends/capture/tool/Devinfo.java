package dev.verbscope.backends.capture.tool;

import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.model.layout.Literals;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Values;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what {@code ibv_devinfo} prints, with or without {@code -v}. Indentation is not relied on. */
final class Devinfo implements LineReader {
    private static final Pattern PAIR = Pattern.compile("([a-zA-Z][\\w ]{1,48}|GID\\[\\s*\\d+]):\\s*(.*)");
    private static final Pattern FLAG =
            Pattern.compile("[A-Z][A-Z0-9_]+|NO SUPPORT|SUPPORT_\\w+|[\\w ]+ not supported");
    private static final Pattern NAME = Pattern.compile(
            "[a-z][a-z0-9]*(_\\w+)+|transport|state|port|Unknown flags|Raw packet caps|Raw Packet caps|GID.*");
    private static final Pattern FULL_GID = Pattern.compile("(\\p{XDigit}{4}:){7}\\p{XDigit}{4}");
    private static final int MOST_LINES = 5000;

    private final Rounds rounds;
    private final Map<String, Values.Builder> ports = new LinkedHashMap<>();
    private @Nullable String device;
    private Values.Builder deviceFacts = Values.builder();
    private Values.Builder facts = deviceFacts;
    private ObjectKind kind = ObjectKind.DEVICE;
    private String listName = "";
    private String list = "";
    private int lines;

    Devinfo(Rounds rounds) {
        this.rounds = rounds;
    }

    @Override
    public boolean accept(String line) {
        if (line.startsWith("hca_id:")) {
            end();
            device = line.substring("hca_id:".length()).strip();
            return true;
        } else if (device == null || lines++ > MOST_LINES) {
            return false;
        }
        Matcher pair = PAIR.matcher(line);
        if (pair.matches() && NAME.matcher(pair.group(1)).matches()) {
            return fact(pair.group(1), pair.group(2).strip());
        } else if (!FLAG.matcher(line).matches()) {
            return false;
        }
        if (!line.endsWith("not supported") && !listName.isEmpty()) {
            list = (list + " " + line).strip();
            facts.put(listName, list);
        }
        return true;
    }

    private boolean fact(String printed, String value) {
        // Only prose and log lines have long values.
        if (value.length() > 64) {
            return false;
        }
        String name = Facts.name(printed.replace(' ', '_').toLowerCase(Locale.ROOT));
        if (name.equals(Keys.PORT)) {
            facts = ports.computeIfAbsent(value, _ -> Values.builder());
            kind = ObjectKind.PORT;
        } else if (printed.startsWith("GID")) {
            String[] parts = value.split(",", 2);
            String gid = FULL_GID.matcher(parts[0]).matches()
                    ? Literals.ip(HexFormat.of().parseHex(parts[0].replace(":", "")))
                    : parts[0];
            facts.put("gid[" + printed.replaceAll("\\D", "") + "]", gid + (parts.length > 1 ? "," + parts[1] : ""));
        } else if (!value.isEmpty() && !name.equals("unknown_flags")) {
            facts.put(name, Facts.value(kind, name, value));
        }
        if (!name.equals("unknown_flags")) {
            listName = name.equals("device_cap_flags") ? "caps" : value.isEmpty() ? name : name + "_names";
            list = "";
        }
        return true;
    }

    @Override
    public void end() {
        if (device == null) {
            return;
        }
        Values attributes = deviceFacts.build();
        ObjectId id = rounds.beginDevice(
                "ibv_devinfo", device, attributes.text("node_guid").orElse(""));
        rounds.inventory().describe(id, attributes);
        ports.forEach((number, port) -> rounds.inventory().describe(id.child(ObjectKind.PORT, number), port.build()));
        device = null;
        ports.clear();
        deviceFacts = Values.builder();
        facts = deviceFacts;
        kind = ObjectKind.DEVICE;
        listName = "";
        lines = 0;
    }
}
