package dev.verbscope.backends.live.watch;

import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.ObjectId;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A choice of QPs: each entry is "all", a QP's number, or a device, a slash and a number. */
public record Picks(Set<String> entries) {
    public static final Picks NONE = new Picks(Set.of());

    private static final String ALL = "all";
    /** Entries go into a remote command line, so nothing else may be in them. */
    private static final Pattern ENTRY = Pattern.compile("(\\w[\\w.-]*/)?(\\w+)");

    /** Throws {@link InputException} for an entry of no such form. */
    public static Picks parse(Collection<String> typed) {
        var entries = new TreeSet<String>();
        for (String entry : typed) {
            Matcher parts = ENTRY.matcher(entry.strip());
            OptionalLong number = parts.matches() ? Facts.parse(parts.group(2)) : OptionalLong.empty();
            if (number.isEmpty() && !entry.equals(ALL)) {
                throw new InputException("'" + entry + "' names no QP; write its number, DEVICE/NUMBER or all");
            }
            entries.add(
                    number.isEmpty()
                            ? ALL
                            : Objects.requireNonNullElse(parts.group(1), "") + Quantities.hex(number.getAsLong()));
        }
        return new Picks(entries);
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    public boolean has(ObjectId qp) {
        return entries.contains(ALL) || names(qp);
    }

    /** Whether a QP was asked for by its number, and not just among all. */
    public boolean names(ObjectId qp) {
        return entries.contains(qp.name()) || entries.contains(entry(qp));
    }

    /** With the QP if it was not in, and else without whatever let it in. */
    public Picks toggled(ObjectId qp) {
        var next = new TreeSet<>(entries);
        if (!next.removeAll(List.of(ALL, qp.name(), entry(qp)))) {
            next.add(entry(qp));
        }
        return parse(next);
    }

    private static String entry(ObjectId qp) {
        return Objects.requireNonNull(qp.parent()).name() + "/" + qp.name();
    }
}
