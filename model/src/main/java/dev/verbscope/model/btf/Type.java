package dev.verbscope.model.btf;

import java.nio.ByteBuffer;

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
            return ALL[info >>> 24 & 0x1f];
        }

        /** The length of a whole record. */
        int length(int info) {
            return HEADER + fixed + each * (info & 0xffff);
        }

        boolean alias() {
            return this == TYPEDEF || this == VOLATILE || this == CONST || this == RESTRICT || this == TYPE_TAG;
        }

        boolean composite() {
            return this == STRUCT || this == UNION;
        }
    }

    private static final int HEADER = 12;

    int name() {
        return types.getInt(at);
    }

    Kind kind() {
        return Kind.of(types.getInt(at + 4));
    }

    int parts() {
        return types.getInt(at + 4) & 0xffff;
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
        return types.getInt(at + HEADER + part * kind().each + 4 * index);
    }
}
