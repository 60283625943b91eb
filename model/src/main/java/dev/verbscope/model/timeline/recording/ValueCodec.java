package dev.verbscope.model.timeline.recording;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.BitSet;

/** Values and bytes in a recording, each written as its difference from an earlier version. */
final class ValueCodec {
    private static final int QUANTITY = 0;
    private static final int NAMED = 1;
    private static final int TEXT = 2;
    private static final int LINK = 3;
    private static final int UNKNOWN = 4;
    private static final int INFERRED = 8;

    private static final int MOST_VALUES = 4096;
    /** A changed run ends at the first stretch of this many bytes that did not change. */
    private static final int RUN_STEP = 64;

    private ValueCodec() {}

    static void write(Packer out, Values values, Values before) {
        boolean patch = values.sameNames(before);
        out.flag(patch);
        var changed = new ArrayList<Integer>();
        for (int i = 0; i < values.size(); i++) {
            if (!patch || !values.value(i).equals(before.value(i))) {
                changed.add(i);
            }
        }
        out.list(changed, i -> write(out.name(values.name(i)), values.value(i)));
    }

    static Values read(Unpacker in, Values before) {
        Values base = in.flag() ? before : Values.NONE;
        int count = in.upTo(MOST_VALUES);
        if (count == 0) {
            return base;
        }
        Values.Builder values = base.toBuilder();
        for (int i = 0; i < count; i++) {
            values.put(in.name(), readValue(in));
        }
        Values read = values.build();
        Unpacker.require(read.size() <= MOST_VALUES, "an object has too many values");
        return read;
    }

    private static void write(Packer out, Value value) {
        int mark = value instanceof Value.Inferred ? INFERRED : 0;
        switch (value.plain()) {
            case Value.Quantity(long number, Unit unit) ->
                out.number(mark | QUANTITY).number(number).constant(unit);
            case Value.Named(String name, long code) ->
                out.number(mark | NAMED).name(name).number(code);
            case Value.Text(String text) -> out.number(mark | TEXT).name(text);
            case Value.Link link -> out.number(mark | LINK).id(link.target());
            case Value.Unknown(String reason) -> out.number(UNKNOWN).name(reason);
            case Value.Inferred _ -> throw new AssertionError("a plain value is never inferred");
        }
    }

    private static Value readValue(Unpacker in) {
        int tag = in.upTo(INFERRED | LINK);
        Value value = switch (tag & ~INFERRED) {
            case QUANTITY -> new Value.Quantity(in.number(), in.constant(Unit.class));
            case NAMED -> new Value.Named(in.name(), in.number());
            case TEXT -> new Value.Text(in.name());
            case LINK -> new Value.Link(in.id());
            default -> new Value.Unknown(in.name());
        };
        return (tag & INFERRED) != 0 ? value.inferred() : value;
    }

    static void write(Packer out, Bytes bytes, Bytes before) {
        boolean patch = bytes.length() == before.length();
        out.flag(patch);
        if (patch) {
            for (int from = bytes.nextDifference(before, 0); from >= 0; ) {
                int to = from;
                int next = from;
                while (next >= 0 && next - to < RUN_STEP) {
                    to = next + Math.min(RUN_STEP, bytes.length() - next);
                    next = bytes.nextDifference(before, to);
                }
                out.flag(true).number(from).binary(bytes.toArray(from, to - from));
                from = next;
            }
            out.flag(false);
        } else {
            out.binary(bytes.toArray());
        }
        out.binary(bytes.missing().toByteArray());
    }

    static Bytes read(Unpacker in, Bytes before) {
        Bytes bytes = before;
        if (in.flag()) {
            while (in.flag()) {
                int from = in.upTo(bytes.length());
                byte[] run = in.binary();
                Unpacker.require(run.length <= bytes.length() - from, "a change lies outside its bytes");
                bytes = bytes.with(from, run);
            }
        } else {
            bytes = Bytes.of(in.binary());
        }
        return bytes.withMissing(BitSet.valueOf(in.binary()));
    }
}
