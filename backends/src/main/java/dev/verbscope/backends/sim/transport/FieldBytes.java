package dev.verbscope.backends.sim.transport;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.timeline.Structure;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A command or event being put together by field name. For control paths only: names are looked up in a cache. */
public final class FieldBytes {
    private static final Map<String, Map<String, Bits>> ACCESSORS = new ConcurrentHashMap<>();
    private static final Map<List<String>, Long> CONSTANTS = new ConcurrentHashMap<>();

    private final Layout layout;
    private final Map<String, Bits> accessors;
    private final byte[] bytes;

    /** Zeros, as many as a slot of the entry's ring has. */
    public FieldBytes(String layout, int slotBytes) {
        this(layout, new byte[slotBytes]);
    }

    /** Adopts the bytes. */
    public FieldBytes(String layout, byte[] bytes) {
        this.layout = Catalog.builtIn(layout);
        this.accessors = ACCESSORS.computeIfAbsent(layout, _ -> new ConcurrentHashMap<>());
        this.bytes = bytes;
    }

    public FieldBytes copy() {
        return new FieldBytes(layout.id(), bytes.clone());
    }

    public FieldBytes set(String field, long value) {
        bits(field).set(bytes, 0, value);
        return this;
    }

    public FieldBytes set(String field, boolean value) {
        return set(field, value ? 1 : 0);
    }

    /** Sets a field to its value of that name. */
    public FieldBytes set(String field, String constant) {
        return set(
                field,
                CONSTANTS.computeIfAbsent(
                        List.of(layout.id(), field, constant), _ -> layout.constant(field, constant)));
    }

    public long get(String field) {
        return bits(field).get(bytes, 0);
    }

    public Layout layout() {
        return layout;
    }

    /** The bytes themselves, not a copy. */
    public byte[] bytes() {
        return bytes;
    }

    public Structure structure(String name) {
        return new Structure(name, layout.id(), Bytes.of(bytes, 0, layout.size()));
    }

    private Bits bits(String field) {
        Bits known = accessors.get(field);
        return known != null ? known : accessors.computeIfAbsent(field, layout::bits);
    }
}
