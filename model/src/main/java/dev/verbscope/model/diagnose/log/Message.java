package dev.verbscope.model.diagnose.log;

import dev.verbscope.model.diagnose.advice.CodeTable;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Values;
import java.util.StringJoiner;

/** A line or a dump that we know the meaning of. Its fields go into its event as they are. */
public record Message(Severity severity, Values fields) {
    /** The field that names the kind of message, such as "nccl.completion". */
    public static final String KIND = "message";
    /** On an event that stands for many lines like an earlier one: how many. */
    public static final String REPEATS = "repeats";

    public static final String DEVICE = "device";

    /** The same for two messages that differ only in objects and addresses, and so add nothing to each other. */
    public String signature() {
        return signature(fields);
    }

    static String signature(Values fields) {
        var signature = new StringJoiner(" ");
        fields.forEach((name, value) -> {
            if (name.equals(KIND)
                    || name.equals(Keys.WC_VENDOR_ERR)
                    || name.endsWith("syndrome")
                    || CodeTable.of(name).isPresent()) {
                signature.add(value.display());
            }
        });
        return signature.toString();
    }
}
