package dev.verbscope.model.btf;

import java.nio.ByteBuffer;
import java.util.function.IntUnaryOperator;

/** One type's record, as include/uapi/linux/btf.h lays it out: a name, a kind and a size or target, then its parts. */
record Type(ByteBuffer types, int at) {
    enum Kind {
        VOID(0, 0),
        INT(4, 0),
        POINTER(0, 0),
        ARRAY(12, 0),
        STRUCT(0, 12),
        UNION(0, 12),
        ENUM(0, 8),
        FORWARD(0, 0),
        TYPEDEF(0, 0),
        VOLATILE(0, 0),
        CONST(0, 0),
        RESTRICT(0, 0),
        FUNCTION(0, 0),
        PROTOTYPE(0, 8),
        VARIABLE(4, 0),
        SECTION(0, 12),
        FLOAT(0, 0),
        DECLARATION_TAG(4, 0),
        TYPE_TAG(0, 0),
        ENUM64(0, 12);

        /** By number, which is their order here. */
        private static final Kind[] ALL = values();

        private final int fixed;
        private final int each;

        Kind(int fixed, int each) {
            this.fixed = fixed;
            this.each = each;
        }

        static Kind of(int info) {
            int number = number(info);
            return number < ALL.length ? ALL[number] : VOID;
        }

        static int number(int info) {
            return info >>> 24 & 0x7f;
        }

        /**
         * The length of a whole record.
         *
         * @param layouts two lengths for each kind, as below, with which a file may describe kinds that are newer than we
         */
        static int length(int info, ByteBuffer layouts) {
            int number = number(info);
            if (number < ALL.length) {
                return HEADER + ALL[number].fixed + ALL[number].each * (info & PARTS);
            } else if (4 * number >= layouts.limit()) {
                throw new IllegalArgumentException("a type is of the unknown kind " + number);
            }
            return Math.addExact(
                    HEADER + (layouts.get(4 * number) & 0xff),
                    Math.multiplyExact(layouts.get(4 * number + 1) & 0xff, info & PARTS));
        }

        boolean alias() {
            return this == TYPEDEF || this == VOLATILE || this == CONST || this == RESTRICT || this == TYPE_TAG;
        }

        boolean enumerated() {
            return this == ENUM || this == ENUM64;
        }

        boolean composite() {
            return this == STRUCT || this == UNION;
        }
    }

    private static final int HEADER = 12;
    private static final int PARTS = 0xff_ffff;

    int name() {
        return types.getInt(at);
    }

    Kind kind() {
        return Kind.of(types.getInt(at + 4));
    }

    int parts() {
        return types.getInt(at + 4) & PARTS;
    }

    /** On a struct, its members' offsets carry bit widths; on an enum, it is signed. */
    boolean flagged() {
        return types.getInt(at + 4) < 0;
    }

    /** The size in bytes, or for an alias or a pointer the type that it stands for. */
    int sizeOrTarget() {
        return types.getInt(at + 8);
    }

    /** A 32-bit word of one of the parts that follow the header. */
    int word(int part, int index) {
        return types.getInt(wordAt(part, index));
    }

    private int wordAt(int part, int index) {
        return at + HEADER + part * kind().each + 4 * index;
    }

    /** Writes the record into a copy of its section, with other numbers for the types and strings that a layout uses. */
    void renumber(ByteBuffer copy, IntUnaryOperator ids, IntUnaryOperator names) {
        Kind kind = kind();
        copy.putInt(at, names.applyAsInt(name()));
        if (kind.alias() || kind == Kind.POINTER) {
            copy.putInt(at + 8, ids.applyAsInt(sizeOrTarget()));
        } else if (kind == Kind.ARRAY) {
            copy.putInt(wordAt(0, 0), ids.applyAsInt(word(0, 0)));
        } else if (kind.composite() || kind.enumerated()) {
            for (int part = 0; part < parts(); part++) {
                copy.putInt(wordAt(part, 0), names.applyAsInt(word(part, 0)));
                copy.putInt(wordAt(part, 1), kind.composite() ? ids.applyAsInt(word(part, 1)) : word(part, 1));
            }
        }
    }
}
