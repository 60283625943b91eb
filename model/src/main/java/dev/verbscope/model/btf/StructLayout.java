package dev.verbscope.model.btf;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.btf.Btf.Part;
import dev.verbscope.model.btf.Type.Kind;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Enumeration;
import dev.verbscope.model.layout.Field;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.layout.Notation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns one struct into a layout. Every arm of a union is listed, since BTF cannot say which is in use. */
final class StructLayout {
    private static final int MOST_FIELDS = 200_000;
    private static final int LARGEST = 16 << 20;
    private static final int SIGNED = 1 << 24;

    private final Btf btf;
    private final Map<Integer, Enumeration> enumerations = new HashMap<>();
    private String file = "";
    private int size;
    private int visited;

    StructLayout(Btf btf) {
        this.btf = btf;
    }

    Layout of(String name, int id, String source) {
        file = source;
        size = btf.size(id, 0);
        if (size <= 0 || size > LARGEST) {
            throw new InputException(file, name + " is empty, or larger than " + Quantities.bytes(LARGEST));
        }
        var fields = new ArrayList<Field>();
        add("", new Part("", id, 0, 0), 0, fields);
        return Layout.of("btf." + name, spelling(id, 0).replace("{...}", name), "BTF in " + source, size, fields);
    }

    private void add(String name, Part part, int depth, List<Field> into) {
        if (++visited > MOST_FIELDS || depth > Btf.DEEPEST) {
            throw new InputException(
                    file, "that type has more than " + Quantities.grouped(MOST_FIELDS) + " fields, or holds itself");
        }
        Type type = btf.type(btf.resolve(part.type()));
        int bytes = btf.size(part.type(), 0);
        if (!type.kind().composite() && type.kind() != Kind.ARRAY && bytes <= Long.BYTES) {
            if (!name.isEmpty() && !name.endsWith(".")) {
                into.add(scalar(name, part, type, bytes));
            }
            return;
        }
        boolean anonymous = name.isEmpty() || name.endsWith(".");
        List<Field> children = anonymous ? into : new ArrayList<>();
        if (type.kind().composite()) {
            for (Part member : btf.parts(type)) {
                var placed = new Part(member.name(), member.type(), part.bit() + member.bit(), member.width());
                add((anonymous ? name : name + ".") + member.name(), placed, depth + 1, children);
            }
        } else if (type.kind() == Kind.ARRAY) {
            long stride = 8L * btf.size(type.word(0, 0), 0);
            for (int index = 0; index < type.word(0, 2); index++) {
                var element = new Part("", type.word(0, 0), part.bit() + index * stride, 0);
                add(name + "[" + index + "]", element, depth + 1, children);
            }
        } else {
            // A 128-bit number is wider than any field, so it is shown as its words.
            for (int word = 0; word < Math.min(bytes / Long.BYTES, 2); word++) {
                Bits bits = bits(part.bit() + 64L * word, 64, Long.BYTES, btf.bigEndian());
                children.add(Field.stored(name + "[" + word + "]", bits, "", Notation.HEX, Enumeration.NONE));
            }
        }
        if (!anonymous && !children.isEmpty()) {
            into.add(Field.group(name, spelling(part.type(), 0), children));
        }
    }

    private Field scalar(String name, Part part, Type type, int bytes) {
        boolean enumerated = type.kind().enumerated();
        int width = part.width() == 0 ? 8 * bytes : part.width();
        Bits bits = bits(part.bit(), width, bytes, part.width() == 0 ? bigEndian(part.type()) : btf.bigEndian());
        boolean signed = type.kind() == Kind.INT && (type.word(0, 0) & SIGNED) != 0;
        Notation notation = type.kind() == Kind.POINTER || type.kind() == Kind.FLOAT
                ? Notation.HEX
                : signed ? Notation.SIGNED : Notation.PLAIN;
        String doc = spelling(part.type(), 0) + (part.width() == 0 ? "" : " :" + width);
        Enumeration names = enumerated
                ? enumerations.computeIfAbsent(btf.resolve(part.type()) * 128 + width, _ -> enumeration(type, bits))
                : Enumeration.NONE;
        return Field.stored(name, bits, doc, notation, names);
    }

    /** A bit field lies in a word of its type where it can, as a debugger shows it, and else in the bytes it touches. */
    private Bits bits(long bit, int width, int bytes, boolean bigEndian) {
        int offset = Math.toIntExact(bit / (8L * bytes) * bytes);
        int word = bytes;
        if (bit + width > 8L * (offset + word) || offset + word > size) {
            offset = (int) (bit / 8);
            word = Math.ceilDiv((int) (bit % 8) + width, 8);
        }
        if (bit + width > 8L * size) {
            throw new IllegalArgumentException("a member lies outside its struct");
        }
        int before = (int) (bit - 8L * offset);
        return new Bits(offset, word, bigEndian, bigEndian ? 8 * word - before - width : before, width);
    }

    /** The kernel's __be32 and __le32 are typedefs, and only their names tell their byte order. */
    private boolean bigEndian(int id) {
        for (int at = id; btf.type(at).kind().alias(); at = btf.type(at).sizeOrTarget()) {
            String name = btf.string(btf.type(at).name());
            if (name.matches("__(be|le)(16|32|64)")) {
                return name.startsWith("__be");
            }
        }
        return btf.bigEndian();
    }

    private Enumeration enumeration(Type type, Bits bits) {
        var constants = new ArrayList<Enumeration.Constant>();
        for (int index = 0; index < type.parts(); index++) {
            long value = type.kind() == Kind.ENUM64
                    ? (long) type.word(index, 2) << 32 | Integer.toUnsignedLong(type.word(index, 1))
                    : type.word(index, 1);
            // A constant too large for a bit field must not pass for the one that it would be cut to.
            // Older BTF does not say whether an enum is signed, so one that fits either way is kept.
            if (Long.compareUnsigned(value < 0 ? ~value << 1 : value, bits.max()) <= 0) {
                constants.add(new Enumeration.Constant(value & bits.max(), btf.string(type.word(index, 0)), ""));
            }
        }
        return new Enumeration(constants);
    }

    /** The type as C spells it. */
    private String spelling(int id, int depth) {
        if (id == 0 || depth > Btf.DEEPEST) {
            return "void";
        }
        Type type = btf.type(id);
        String name = btf.string(type.name());
        String tag = name.isEmpty() ? "{...}" : name;
        return switch (type.kind()) {
            case STRUCT -> "struct " + tag;
            case UNION -> "union " + tag;
            case FORWARD -> (type.flagged() ? "union " : "struct ") + tag;
            case ENUM, ENUM64 -> "enum " + tag;
            case POINTER -> spelling(type.sizeOrTarget(), depth + 1) + " *";
            // The outer bound of an array of arrays comes first.
            case ARRAY ->
                spelling(type.word(0, 0), depth + 1).replaceFirst("((?:\\[\\d+])*)$", "[" + type.word(0, 2) + "]$1");
            case VOLATILE, CONST, RESTRICT, TYPE_TAG -> spelling(type.sizeOrTarget(), depth + 1);
            case PROTOTYPE -> "function";
            default -> name;
        };
    }
}
