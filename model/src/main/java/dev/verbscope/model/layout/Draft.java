package dev.verbscope.model.layout;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a layout file whose name and position are settled, but whose expressions are not yet read: they may
 * name fields that come later.
 *
 * @param entry the keys that say what it means; an array and its elements share them out
 * @param offsets where its bytes lie, if it is a string of bytes
 */
record Draft(String name, Node entry, Place place, @Nullable Bits bits, List<Integer> offsets, List<Draft> children) {

    /** A condition, with the place whose names it uses. */
    record Guard(Node text, Place place) {}

    /**
     * What an entry inherits from those around it.
     *
     * @param prefix the name of the enclosing field, with its dot
     * @param suffix the index that follows each name inside an array that has no name of its own
     * @param index the value of {@code i}, or -1 outside arrays
     * @param guards the conditions that the enclosing field does not already have
     */
    record Place(
            Definitions file,
            int base,
            int wordBytes,
            boolean bigEndian,
            String prefix,
            String suffix,
            int index,
            List<Guard> guards) {

        Place in(Definitions other) {
            return new Place(other, base, wordBytes, bigEndian, prefix, suffix, index, guards);
        }

        Place moved(int bytes) {
            return new Place(file, base + bytes, wordBytes, bigEndian, prefix, suffix, index, guards);
        }

        Place withWord(@Nullable Node word) {
            if (word == null) {
                return this;
            }
            for (int bytes = 1; bytes <= 8; bytes++) {
                for (boolean big : new boolean[] {false, true}) {
                    if (new Bits(0, bytes, big, 0, 1).word().equalsIgnoreCase(word.text())) {
                        return new Place(file, base, bytes, big, prefix, suffix, index, guards);
                    }
                }
            }
            throw word.error("'" + word.text() + "' is not a word such as u8, le16, le64 or be32");
        }

        Place inside(String name) {
            return new Place(file, base, wordBytes, bigEndian, name + ".", "", index, List.of());
        }

        Place element(int number, boolean suffixed) {
            String ending = suffixed ? suffix + "[" + number + "]" : suffix;
            return new Place(file, base, wordBytes, bigEndian, prefix, ending, number, guards);
        }

        Place unguarded() {
            return new Place(file, base, wordBytes, bigEndian, prefix, suffix, index, List.of());
        }

        Place guarded(@Nullable Node condition) {
            if (condition == null) {
                return this;
            }
            var more = new ArrayList<>(guards);
            more.add(new Guard(condition, this));
            return new Place(file, base, wordBytes, bigEndian, prefix, suffix, index, more);
        }

        String qualified(String name) {
            return prefix + name + suffix;
        }
    }

    boolean isRule() {
        return entry.has("check") || entry.has("usual");
    }
}
