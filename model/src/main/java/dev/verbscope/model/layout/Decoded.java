package dev.verbscope.model.layout;

import dev.verbscope.model.base.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Bytes read through a layout: the fields that apply to them, with their values and meanings. */
public final class Decoded {
    private final Layout layout;
    private final Bytes bytes;
    private final int length;
    private final List<FieldValue> tree;
    private final List<FieldValue> rows;

    Decoded(Layout layout, Bytes given) {
        this.layout = layout;
        this.length = layout.lengthOf(given);
        this.bytes = padded(given, length);
        this.tree = FieldValue.of(layout.fields(), 0, bytes);
        var flat = new ArrayList<FieldValue>();
        flatten(tree, flat);
        this.rows = List.copyOf(flat);
    }

    /** The bytes, extended with missing ones to at least this length. */
    static Bytes padded(Bytes given, int length) {
        if (given.length() >= length) {
            return given;
        }
        BitSet missing = given.missing();
        missing.set(given.length(), length);
        return Bytes.of(Arrays.copyOf(given.toArray(), length)).withMissing(missing);
    }

    private static void flatten(List<FieldValue> values, List<FieldValue> into) {
        for (FieldValue value : values) {
            into.add(value);
            flatten(value.children(), into);
        }
    }

    public Layout layout() {
        return layout;
    }

    /** The bytes given, extended with missing ones if they were fewer than {@link #length}. */
    public Bytes bytes() {
        return bytes;
    }

    /** How many bytes the structure takes. Any of {@link #bytes} beyond that are not decoded. */
    public int length() {
        return length;
    }

    /** The top-level entries, in memory order. */
    public List<FieldValue> tree() {
        return tree;
    }

    /** Every entry, each parent before its children. */
    public List<FieldValue> rows() {
        return rows;
    }

    /** The entry with this name, or else the one whose meaning has it as its key. */
    public Optional<FieldValue> find(String name) {
        return rows.stream()
                .filter(row -> row.name().equals(name))
                .findFirst()
                .or(() -> rows.stream()
                        .filter(row -> row.field().interpretation().key().equals(name))
                        .findFirst());
    }

    /** The entry that plays a role, unless it is missing. */
    public Optional<FieldValue> find(Role role) {
        return rows.stream()
                .filter(row -> row.field().role() == role && !row.missing())
                .findFirst();
    }

    /** A stored field's value; empty if it is missing, does not apply or does not exist. */
    public OptionalLong raw(String name) {
        return find(name).map(FieldValue::raw).orElse(OptionalLong.empty());
    }

    /** The innermost stored fields that hold a {@link Bits#memoryBit memory bit}; several where fields overlap. */
    public List<FieldValue> at(int memoryBit) {
        return rows.stream()
                .filter(row ->
                        holds(row, memoryBit) && row.children().stream().noneMatch(child -> holds(child, memoryBit)))
                .toList();
    }

    private static boolean holds(FieldValue row, int memoryBit) {
        Bits bits = row.field().bits();
        return bits != null
                && memoryBit / 8 >= bits.firstByte()
                && memoryBit / 8 <= bits.lastByte()
                && bits.memoryBits().get(memoryBit);
    }

    /** The memory bits that the entries which apply account for. */
    public BitSet namedBits() {
        var named = new BitSet();
        for (FieldValue row : rows) {
            if (row.field().bits() != null || row.field().derived()) {
                row.field().markIn(named);
            }
        }
        return named;
    }

    /** The JSON "fields": every stored field that is present, as "0x..". */
    public Map<String, String> fields() {
        var fields = new LinkedHashMap<String, String>();
        for (FieldValue row : rows) {
            if (row.raw().isPresent()) {
                fields.put(row.name(), row.rawText());
            }
        }
        return fields;
    }

    /** The JSON "meaning". */
    public Map<String, String> meanings() {
        var meanings = new LinkedHashMap<String, String>();
        for (FieldValue row : rows) {
            Meaning meaning = row.meaning();
            if (meaning != null && (!meaning.value().isEmpty() || meaning.text().isEmpty())) {
                meanings.put(meaning.key(), meaning.value());
            }
        }
        return meanings;
    }

    /** The names of the stored fields whose bytes are missing. */
    public List<String> missing() {
        return rows.stream()
                .filter(row -> row.missing() && row.field().bits() != null)
                .map(FieldValue::name)
                .toList();
    }
}
