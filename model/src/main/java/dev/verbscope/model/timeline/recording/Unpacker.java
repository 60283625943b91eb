package dev.verbscope.model.timeline.recording;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;

/** Reads what {@link Packer} wrote, and trusts none of it. */
final class Unpacker {
    private static final int DEEPEST_ID = 16;

    private final JsonParser items;
    private final List<String> names = new ArrayList<>();
    private final List<ObjectId> ids = new ArrayList<>();

    private Unpacker(JsonParser items) {
        this.items = items;
    }

    /** @throws InputException if the section is not what the reader expects */
    static <T> T read(byte[] section, Function<Unpacker, T> reader) {
        try (var inflated = new InflaterInputStream(new ByteArrayInputStream(section));
                var items = Packer.CBOR.createParser(ObjectReadContext.empty(), inflated)) {
            return reader.apply(new Unpacker(items));
        } catch (IOException | JacksonException e) {
            throw new InputException("", 0, "the recording is damaged: a section cannot be unpacked", e);
        }
    }

    static void require(boolean condition, String what) {
        if (!condition) {
            throw new InputException("the recording is damaged: " + what);
        }
    }

    long number() {
        expect(JsonToken.VALUE_NUMBER_INT);
        return items.getLongValue();
    }

    /** A number from 0 to {@code most}. */
    int upTo(int most) {
        long value = number();
        require(value >= 0 && value <= most, "a number is out of range");
        return (int) value;
    }

    boolean flag() {
        return number() != 0;
    }

    String text() {
        expect(JsonToken.VALUE_STRING);
        return items.getString();
    }

    byte[] binary() {
        expect(JsonToken.VALUE_EMBEDDED_OBJECT);
        // CBOR's "undefined" and simple values come as embedded objects too.
        require(items.getEmbeddedObject() instanceof byte[], "an item is of the wrong type");
        return items.getBinaryValue();
    }

    @Nullable
    String optionalName() {
        if (items.nextToken() == JsonToken.VALUE_STRING) {
            names.add(items.getString());
            return names.getLast();
        }
        return known(names);
    }

    String name() {
        return present(optionalName());
    }

    <E extends Enum<E>> E constant(Class<E> type) {
        String name = name();
        try {
            return Enum.valueOf(type, name);
        } catch (IllegalArgumentException e) {
            throw new InputException("", 0, "the recording holds a " + name + ", which needs a newer Verbscope", e);
        }
    }

    @Nullable
    ObjectId optionalId() {
        return optionalId(0);
    }

    private @Nullable ObjectId optionalId(int depth) {
        if (items.nextToken() != JsonToken.VALUE_STRING) {
            return known(ids);
        }
        require(depth < DEEPEST_ID, "objects are nested too deeply");
        String name = items.getString();
        ObjectKind kind = constant(ObjectKind.class);
        ids.add(new ObjectId(optionalId(depth + 1), kind, name));
        int ancestors = 0;
        for (ObjectId above = ids.getLast().parent(); above != null; above = above.parent()) {
            require(++ancestors < DEEPEST_ID, "objects are nested too deeply");
        }
        return ids.getLast();
    }

    ObjectId id() {
        return present(optionalId());
    }

    <T> List<T> list(Supplier<T> reader) {
        var elements = new ArrayList<T>();
        for (int left = upTo(Integer.MAX_VALUE); left > 0; left--) {
            elements.add(reader.get());
        }
        return elements;
    }

    private <T> @Nullable T known(List<T> table) {
        require(items.currentToken() == JsonToken.VALUE_NUMBER_INT, "an item is of the wrong type");
        long index = items.getLongValue();
        require(index >= -1 && index < table.size(), "a name is used before it is given");
        return index < 0 ? null : table.get((int) index);
    }

    private static <T> T present(@Nullable T value) {
        if (value == null) {
            throw new InputException("the recording is damaged: a name is missing");
        }
        return value;
    }

    private void expect(JsonToken token) {
        require(items.nextToken() == token, "an item is of the wrong type");
    }
}
