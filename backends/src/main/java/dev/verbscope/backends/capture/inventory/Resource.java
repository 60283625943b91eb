package dev.verbscope.backends.capture.inventory;

import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Values;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The kinds of object that the kernel tracks for a device. An object may name others, so the order decides its kind. */
public enum Resource {
    COUNTER_SET(ObjectKind.COUNTER_SET, "cntn", "counter_sets"),
    CM_ID(ObjectKind.CM_ID, "cm_idn", "cm_ids"),
    SRQ(ObjectKind.SRQ, "srqn", "srqs"),
    QP(ObjectKind.QP, Keys.QPN, "qps"),
    CQ(ObjectKind.CQ, "cqn", "cqs"),
    MR(ObjectKind.MR, "mrn", "mrs"),
    PD(ObjectKind.PD, "pdn", "pds"),
    CONTEXT(ObjectKind.USER_CONTEXT, "ctxn", "contexts");

    private final ObjectKind kind;
    private final String number;
    private final String plural;

    Resource(ObjectKind kind, String number, String plural) {
        this.kind = kind;
        this.number = number;
        this.plural = plural;
    }

    public ObjectKind kind() {
        return kind;
    }

    /** The attribute that numbers it within its device. */
    public String number() {
        return number;
    }

    /** The key of its list in a snapshot. */
    public String plural() {
        return plural;
    }

    /** The id of the object with these attributes, or null if they lack its number. */
    public @Nullable ObjectId id(ObjectId device, Values attributes) {
        OptionalLong found = attributes.number(number);
        if (found.isEmpty()) {
            return null;
        }
        long value = found.getAsLong();
        if (this == QP && value <= 1 && isManagement(attributes)) {
            long port = attributes.number(Keys.PORT).orElse(1);
            if (port > 1) {
                return device.child(kind, Quantities.hex(value) + " of port " + port);
            }
        }
        return device.child(kind, value);
    }

    /** Whether a QP is an SMI or a GSI, of which every port has its own under the same number. */
    public static boolean isManagement(Values qp) {
        String type = qp.text(Keys.TYPE).orElse("");
        return type.equals("SMI") || type.equals("GSI");
    }
}
