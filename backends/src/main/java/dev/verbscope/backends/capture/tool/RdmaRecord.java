package dev.verbscope.backends.capture.tool;

import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.backends.capture.inventory.Resource;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;

/** One entry of the rdma tool's output, as text or JSON: a device, perhaps a port, and pairs of name and value. */
final class RdmaRecord {
    private static final Set<String> SUMMARY = Set.of("pd", "cq", "qp", "cm_id", "mr", "ctx", "srq");
    private static final Set<String> OWNER =
            Set.of("cntn", "mrn", Keys.TYPE, Keys.PID, Keys.COMMAND, Facts.QPS, "mode", "mask");
    private static final int MOST_FIELDS = 1000;

    private final Map<String, String> fields = new LinkedHashMap<>();

    /** {@code name} is as the tool printed it. */
    void put(String name, String value) {
        if (fields.size() < MOST_FIELDS) {
            fields.put(Facts.name(name), value);
        }
    }

    boolean has(String name) {
        return fields.containsKey(name);
    }

    /** Whether this can go on in further lines of names and numbers, as statistics do with {@code -p}. */
    boolean takesCounters() {
        return has("cntn")
                || (!has(Keys.STATE) && !has("node_type") && !has("users") && !has(Keys.LENGTH) && !has(Keys.PID));
    }

    /** Adds what this says, and tells whether it was anything that rdma prints. */
    boolean addTo(Rounds rounds) {
        String name = fields.remove("ifname");
        String index = fields.remove(Facts.DEVICE_INDEX);
        if (name == null || name.isEmpty() || has("data")) {
            return false;
        }
        Resource resource = Arrays.stream(Resource.values())
                .filter(each -> has(each.number()))
                .findFirst()
                .orElse(null);
        if (resource != null) {
            return addResource(rounds, name, resource);
        } else if (has("node_type")) {
            ObjectId device = rounds.beginDevice("rdma dev", name, fields.getOrDefault("node_guid", ""));
            if (index != null) {
                fields.put(Facts.DEVICE_INDEX, index);
            }
            rounds.inventory().describe(device, attributes(ObjectKind.DEVICE, _ -> true));
        } else if (has(Keys.PORT)) {
            return addPort(rounds, rounds.device(name));
        } else if (has("qp") && SUMMARY.containsAll(fields.keySet())) {
            rounds.begin("rdma res", rounds.device(name));
            rounds.inventory().change(rounds.device(name), device -> device.withGauges(counters(_ -> true)));
        } else {
            return false;
        }
        return true;
    }

    private boolean addPort(Rounds rounds, ObjectId device) {
        OptionalLong number = Facts.parse(fields.getOrDefault(Keys.PORT, ""));
        fields.remove(Keys.PORT);
        if (number.isEmpty()) {
            return false;
        }
        ObjectId port = device.child(ObjectKind.PORT, number.getAsLong());
        if (has(Keys.STATE)) {
            rounds.begin("rdma link", port);
            rounds.inventory().describe(port, attributes(ObjectKind.PORT, _ -> true));
        } else {
            rounds.begin("rdma statistic", port);
            rounds.inventory()
                    .count(
                            port,
                            counters(name ->
                                    Facts.parse(fields.getOrDefault(name, "")).isPresent()));
        }
        return true;
    }

    private boolean addResource(Rounds rounds, String deviceName, Resource resource) {
        if (resource == Resource.SRQ || resource == Resource.COUNTER_SET) {
            String users = fields.remove(Keys.QPN);
            if (users != null) {
                fields.put(Facts.QPS, users.replace(" ", ""));
                // iproute2 6.1 prints an SRQ's QPs again in place of its command.
                fields.remove(Keys.COMMAND, users);
            }
        }
        boolean statistics = resource == Resource.COUNTER_SET || (resource == Resource.MR && !has(Keys.LENGTH));
        Predicate<String> counter = name -> statistics && !OWNER.contains(name) && !name.equals(Keys.PORT);
        Values attributes = attributes(resource.kind(), counter.negate());
        String command = fields.get(Keys.COMMAND);
        if (command != null && !has(Keys.PID)) {
            attributes = attributes
                    .with(Keys.COMMAND, Value.text(command.replaceAll("^\\[|]$", "")))
                    .with(Facts.KERNEL, Value.flag(true));
        }
        ObjectId id = resource.id(rounds.device(deviceName), attributes);
        if (id == null) {
            return false;
        }
        rounds.begin(statistics ? "rdma statistic" : "rdma res", id);
        rounds.inventory().describe(id, attributes);
        rounds.inventory().count(id, counters(counter));
        return true;
    }

    private Values attributes(ObjectKind kind, Predicate<String> wanted) {
        Values.Builder values = Values.builder();
        fields.forEach((name, text) -> {
            if (wanted.test(name)) {
                values.put(name, Facts.value(kind, name, text));
            }
        });
        return values.build();
    }

    private Values counters(Predicate<String> wanted) {
        Values.Builder values = Values.builder();
        fields.forEach((name, text) -> {
            if (wanted.test(name)) {
                values.put(name, Facts.counter(name, text));
            }
        });
        return values.build();
    }
}
