package dev.verbscope.app.views.context;

import dev.verbscope.model.layout.Decoded;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What the user has pointed at, in any of the three panes.
 *
 * @param names the fields to light, the one to explain first
 * @param bits the memory bits to light
 */
record Pick(List<String> names, BitSet bits) {
    static final Pick NONE = new Pick(List.of(), new BitSet());

    static Pick ofFields(Decoded decoded, List<String> names) {
        var bits = new BitSet();
        var found = new ArrayList<String>();
        for (String name : names) {
            decoded.find(name).ifPresent(value -> {
                found.add(value.name());
                bits.or(value.field().memoryBits());
            });
        }
        return new Pick(found, bits);
    }

    /** The fields that are drawn on any of a range of memory bits; or just those bits, if none is. */
    static Pick ofBits(Sheet sheet, int from, int to) {
        List<String> names = IntStream.range(from, to)
                .map(sheet.map()::rowAt)
                .filter(row -> row != FieldMap.NONE)
                .distinct()
                .mapToObj(row -> sheet.decoded().rows().get(row).name())
                .toList();
        Pick pick = ofFields(sheet.decoded(), names);
        if (names.isEmpty()) {
            pick.bits.set(from, to);
        }
        return pick;
    }

    boolean touches(int offset) {
        int next = bits.nextSetBit(8 * offset);
        return next >= 0 && next < 8 * offset + 8;
    }
}
