package dev.verbscope.model.timeline.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.ObjectId;
import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.dataformat.cbor.CBORFactory;

/** Writes a section: CBOR items, deflated, in which a name or an object's id is spelled out only once. */
final class Packer {
    static final CBORFactory CBOR = CBORFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxDocumentLength(Frames.LARGEST)
                    .build())
            .build();

    private final ByteArrayOutputStream packed = new ByteArrayOutputStream();
    private final Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    private final JsonGenerator items =
            CBOR.createGenerator(ObjectWriteContext.empty(), new DeflaterOutputStream(packed, deflater, 1 << 13));
    private final Map<String, Integer> names = new HashMap<>();
    private final Map<ObjectId, Integer> ids = new HashMap<>();
    private long finishedSize;

    Packer number(long value) {
        items.writeNumber(value);
        return this;
    }

    Packer flag(boolean value) {
        return number(value ? 1 : 0);
    }

    Packer text(String value) {
        // CBOR cannot hold half a surrogate pair, which a summary that was cut to length may end in.
        items.writeString(new String(value.getBytes(UTF_8), UTF_8));
        return this;
    }

    Packer binary(byte[] value) {
        items.writeBinary(value);
        if (size() > Frames.LARGEST) {
            throw new InputException(
                    "one moment's state is larger than a recording's limit of " + Quantities.bytes(Frames.LARGEST));
        }
        return this;
    }

    /** Text that is likely to come again: the first time itself, and later its number. */
    Packer name(@Nullable String name) {
        if (name == null) {
            return number(-1);
        }
        Integer known = names.putIfAbsent(name, names.size());
        return known == null ? text(name) : number(known);
    }

    Packer constant(Enum<?> constant) {
        return name(constant.name());
    }

    /** The first time its name, kind and parent, and later its number. */
    Packer id(@Nullable ObjectId id) {
        Integer known = ids.get(id);
        if (id == null || known != null) {
            return number(known == null ? -1 : known);
        }
        text(id.name()).constant(id.kind()).id(id.parent());
        ids.put(id, ids.size());
        return this;
    }

    <T> Packer list(List<T> elements, Consumer<T> writer) {
        number(elements.size());
        elements.forEach(writer);
        return this;
    }

    /** About how many bytes were written, before deflating. */
    long size() {
        return finishedSize > 0 ? finishedSize : deflater.getBytesRead();
    }

    byte[] finish() {
        items.close();
        finishedSize = deflater.getBytesRead();
        deflater.end();
        return packed.toByteArray();
    }
}
