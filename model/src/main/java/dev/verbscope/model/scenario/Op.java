package dev.verbscope.model.scenario;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * One operation of a scenario.
 *
 * @param name as in the file, such as "post_send"
 * @param node its keys as written
 * @param say its narration, or empty
 */
public record Op(String name, Node node, String say, Action action) {
    public int line() {
        return node.line();
    }

    /** "post_send a RDMA_WRITE length 4096": the name, then what was written on it. */
    public String summary() {
        var words = new StringJoiner(" ").add(name);
        for (Node value : node.entries().values()) {
            String key = value.key().toLowerCase(Locale.ROOT);
            if (key.equals("wrs")) {
                List<Node> requests = value.items();
                words.add(
                        requests.size() == 1
                                ? requests.getFirst().get("opcode").text("1 request")
                                : requests.size() + " requests");
            } else if (List.of("side", "opcode", "state", "cq", "mr").contains(key) && value.present()) {
                words.add(value.text());
            } else if (value.value() instanceof Long number && !key.startsWith("after_")) {
                words.add(key + " " + number);
            }
        }
        return words.toString();
    }
}
