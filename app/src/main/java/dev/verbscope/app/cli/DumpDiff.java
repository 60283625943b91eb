package dev.verbscope.app.cli;

import dev.verbscope.backends.capture.dump.Dump;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.layout.Difference;
import dev.verbscope.model.layout.FieldValue;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.scenario.Observed;
import dev.verbscope.model.timeline.Ring;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares dumps by the names of their fields, and by bytes where they have none. */
final class DumpDiff {
    private static final int MOST_LISTED = 10;

    private final List<Observed.Difference> found = new ArrayList<>();

    private DumpDiff() {}

    /** Pairs the dumps off in order. */
    static List<Observed.Difference> between(List<Dump> first, List<Dump> second) {
        if (first.size() != second.size()) {
            throw new InputException("the first has " + described(first) + " and the second " + described(second)
                    + "; choose one of each with --line A,B");
        }
        var diff = new DumpDiff();
        for (int index = 0; index < first.size(); index++) {
            String path = first.size() == 1 ? "" : "line " + first.get(index).line() + ": ";
            diff.dumps(path, first.get(index), second.get(index));
        }
        return diff.found;
    }

    static String described(List<Dump> dumps) {
        List<Long> lines = dumps.stream().limit(MOST_LISTED).map(Dump::line).toList();
        return Words.count(dumps.size(), "dump") + " (line" + (dumps.size() == 1 ? " " : "s ")
                + (dumps.size() > MOST_LISTED ? Words.list(lines, "") + " and more" : Words.list(lines, "and")) + ")";
    }

    private void dumps(String path, Dump a, Dump b) {
        Decoded first = DecodeCommand.decode(a);
        Decoded second = DecodeCommand.decode(b);
        Ring one = a.ring();
        Ring other = b.ring();
        if (first == null || second == null || (one == null) != (other == null)) {
            Bytes left = a.structure().bytes();
            Bytes right = b.structure().bytes();
            bytes(path, left, right, IntStream.range(0, Math.max(left.length(), right.length())));
        } else if (one != null && other != null) {
            rings(path, first.layout(), one, second.layout(), other);
        } else {
            fields(path, first, second);
        }
    }

    private void rings(String path, Layout first, Ring one, Layout second, Ring other) {
        for (String index : List.of(Ring.PRODUCER, Ring.CONSUMER)) {
            add(
                    path + index,
                    one.indices().text(index).orElse("unknown"),
                    other.indices().text(index).orElse("unknown"));
        }
        add(path + "slots", String.valueOf(one.slots()), String.valueOf(other.slots()));
        for (int slot = 0;
                slot < Math.min(one.slots(), other.slots());
                slot += one.spanOf(slot).slotsPerEntry()) {
            Bytes left = one.entry(slot).bytes();
            Bytes right = other.entry(slot).bytes();
            if (!left.equals(right) || !first.id().equals(second.id())) {
                fields(path + "slot[" + slot + "].", first.decode(left), second.decode(right));
            }
        }
    }

    private void fields(String path, Decoded first, Decoded second) {
        for (Difference difference : Difference.between(first, second)) {
            found.add(new Observed.Difference(
                    path + difference.name(), spelled(difference.before()), spelled(difference.after())));
        }
        bytes(
                path,
                first.bytes(),
                second.bytes(),
                Difference.unnamedBits(first, second).stream()
                        .map(bit -> bit / 8)
                        .distinct());
    }

    private void bytes(String path, Bytes left, Bytes right, IntStream offsets) {
        offsets.filter(at -> left.known(at) != right.known(at) || (left.known(at) && left.get(at) != right.get(at)))
                .forEach(at -> add(path + "byte " + at, spelled(left, at), spelled(right, at)));
    }

    private void add(String path, String a, String b) {
        if (!a.equals(b)) {
            found.add(new Observed.Difference(path, a, b));
        }
    }

    private static String spelled(Bytes bytes, int at) {
        return bytes.known(at) ? "0x" + bytes.slice(at, 1).hex() : "missing";
    }

    private static String spelled(@Nullable FieldValue value) {
        return value == null ? "no such field" : value.spelled();
    }
}
