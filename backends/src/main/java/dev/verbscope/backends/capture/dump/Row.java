package dev.verbscope.backends.capture.dump;

import org.jspecify.annotations.Nullable;

/**
 * One line of a dump.
 *
 * @param label what stands before the offset, or before the groups
 * @param offset its digits, whose radix only the next rows may tell; empty if the row has none
 * @param width the characters of a group, without any 0x
 * @param group the bytes in a group
 * @param printed the bytes of the whole groups, in the order of their digits
 * @param rest the bytes of a last group that is too short, in the order of their digits
 * @param proven the order that the text column agrees with, if it agrees with just one
 * @param ending what follows the groups
 */
@SuppressWarnings("ArrayRecordComponent") // rows are many and short-lived, and never compared
record Row(
        Style style,
        String label,
        String offset,
        int width,
        int group,
        byte[] printed,
        byte[] rest,
        @Nullable Order proven,
        Ending ending) {
    enum Style {
        /** "OFFSET: groups", as from the kernel, xxd and crash. */
        COLON,
        /** "0xADDRESS: 0xWORD", as from gdb. */
        DEBUGGER,
        /** "OFFSET groups", as from hexdump and od. */
        SPACE,
        /** "[ 4] WORD", as from the mthca provider. */
        BRACKET,
        /** Groups alone. */
        BARE,
        /** Groups alone, each with 0x. */
        NUMBERS,
        /** One unbroken run of digits, or bytes joined by colons or escapes. */
        PLAIN
    }

    enum Ending {
        NOTHING,
        /** The bytes again, as characters. */
        TEXT_COLUMN,
        /** Something else: a remark, or a sign that this is no row at all. */
        OTHER
    }

    boolean hasOffset() {
        return !offset.isEmpty();
    }
}
