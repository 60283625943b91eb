package dev.verbscope.backends.capture.dump;

import dev.verbscope.model.layout.Layout.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a driver says a dump is, in the rows' prefix or in a line just before them.
 *
 * @param name what it is, in words; empty if its layout's title says that
 * @param layouts the layouts that the driver prints under this heading, usual one first; none if we have none
 * @param size the most bytes that follow it, or 0 if that varies
 * @param order how the driver prints its words
 */
record Heading(Kind kind, String name, List<String> layouts, int size, Order order) {
    enum Kind {
        STRUCTURE,
        /** An mlx5 command, which may hold a context. */
        MAILBOX_IN,
        MAILBOX_OUT
    }

    private static final Heading MLX5_CQE = of("Error CQE", 64, Order.BIG, "mlx5.err_cqe");
    private static final Heading HNS_CQE = of("Error CQE", 64, Order.LITTLE, "hns.cqe");
    private static final Heading MLX4_CQE = of("Error CQE", 32, Order.BIG, "mlx4.err_cqe");
    private static final Heading MTHCA_CQE = of("mthca error CQE", 32, Order.BIG);

    private static final Pattern OTHER_IRDMA =
            Pattern.compile("\\b(?:WQE|PUDA|IEQ|ILQ|HMC|STATS|QP): ([A-Z][\\w /]+)$");
    private static final Pattern MAILBOX_ROW = Pattern.compile("(cmd\\[\\d+]):$");
    private static final Pattern MAILBOX =
            Pattern.compile("dump command (data )?([\\w ]+)\\(0x\\p{XDigit}+\\) (INPUT|OUTPUT)");

    private static Heading of(String name, int size, Order order, String... layouts) {
        return new Heading(Kind.STRUCTURE, name, List.of(layouts), size, order);
    }

    /** The heading of a dump that starts with this row, given the lines before it, nearest first. */
    static @Nullable Heading of(Row row, List<String> earlier, List<Summary> layouts) {
        String label = row.label().contains("  ") ? row.label().replaceAll(" +", " ") : row.label();
        if (label.endsWith("CQE contents")) {
            return MLX4_CQE;
        }
        List<Summary> named = label.isEmpty() ? List.of() : prefixed(label, layouts);
        if (!named.isEmpty()) {
            int size = named.stream().mapToInt(Summary::maxSize).max().orElse(0);
            return new Heading(
                    Kind.STRUCTURE, "", named.stream().map(Summary::id).toList(), size, Order.LITTLE);
        }
        Matcher other = OTHER_IRDMA.matcher(label);
        if (row.style() == Row.Style.COLON && other.find()) {
            return of("irdma " + other.group(1), 0, Order.LITTLE);
        }
        if (row.style() == Row.Style.BRACKET) {
            return MTHCA_CQE;
        }
        Matcher slot = MAILBOX_ROW.matcher(label);
        boolean mailboxRow = row.group() == 4 && row.offset().length() == 3;
        if (mailboxRow) {
            Heading command = mailbox(slot.find() ? slot.group(1) : "", earlier);
            if (command != null) {
                return command;
            }
            if (slot.find(0)) {
                return of("mlx5 command mailbox", 0, Order.BIG);
            }
        }
        return row.style() == Row.Style.COLON || row.style() == Row.Style.BARE ? announced(row, earlier) : null;
    }

    /** The layouts with the longest prefix that the label ends in. */
    private static List<Summary> prefixed(String label, List<Summary> layouts) {
        var found = new ArrayList<Summary>();
        int longest = 1;
        for (Summary layout : layouts) {
            for (String prefix : layout.logPrefixes()) {
                String ending = prefix.strip();
                if (ending.length() >= longest && label.endsWith(ending)) {
                    found.subList(0, ending.length() > longest ? found.size() : 0)
                            .clear();
                    found.add(layout);
                    longest = ending.length();
                }
            }
        }
        return found;
    }

    private static @Nullable Heading mailbox(String slot, List<String> earlier) {
        for (String line : earlier) {
            Matcher command = MAILBOX.matcher(line);
            if (command.find() && (line.contains(slot) || !line.contains("cmd["))) {
                boolean input = command.group(3).equals("INPUT");
                String name = command.group(2) + (input ? " command" : " response");
                // Without "data" the rows begin with the command queue's own entry, and not with the mailbox.
                Kind kind = command.group(1) == null ? Kind.STRUCTURE : input ? Kind.MAILBOX_IN : Kind.MAILBOX_OUT;
                return new Heading(kind, name, List.of(), 0, Order.BIG);
            }
        }
        return null;
    }

    /** A heading counts only if no rows lie between it and this one, for then it was theirs. */
    private static @Nullable Heading announced(Row row, List<String> earlier) {
        for (String line : earlier.subList(0, Math.min(4, earlier.size()))) {
            if (line.contains("error cqe status") && row.group() == 4) {
                return HNS_CQE;
            }
            if (line.contains("dump error cqe")
                    || line.contains("got completion with error")
                    || line.contains("Error cqe on cqn")
                    || (line.contains("WC error: ") && line.contains("Message: "))) {
                return row.group() == 1 || row.group() == 4 ? MLX5_CQE : null;
            }
            if (line.contains("WQE DUMP: WQ size") || line.contains("dump wqe at")) {
                return of("mlx5 WQE", 0, Order.BIG);
            }
            Row above = RowParser.parse(LogLine.parse(0, line).text());
            if (above != null && above.printed().length >= 16) {
                return null;
            }
        }
        return null;
    }
}
