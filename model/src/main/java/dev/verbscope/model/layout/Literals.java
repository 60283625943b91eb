package dev.verbscope.model.layout;

import dev.verbscope.model.base.InputException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.StringJoiner;

/** Numbers and network addresses, to and from the text that people type. */
public final class Literals {
    private static final byte[] MAPPED_PREFIX = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1};

    private Literals() {}

    /** An unsigned 64-bit number: decimal, 0x hexadecimal or 0b binary, with optional underscores. */
    public static long number(String text) {
        String digits = text.strip().replace("_", "").toLowerCase(Locale.ROOT);
        int radix = digits.startsWith("0x") ? 16 : digits.startsWith("0b") ? 2 : 10;
        try {
            return Long.parseUnsignedLong(radix == 10 ? digits : digits.substring(2), radix);
        } catch (NumberFormatException e) {
            throw new InputException("", 0, "'" + text + "' is not an unsigned number of at most 64 bits", e);
        }
    }

    /** Pairs of hex digits, with or without 0x before them and colons, dashes or spaces between them. */
    public static byte[] hex(String text) {
        try {
            return HexFormat.of()
                    .parseHex(text.strip().replaceFirst("^0[xX]", "").replaceAll("[-:\\s]", ""));
        } catch (IllegalArgumentException e) {
            throw new InputException("", 0, "'" + text + "' is not pairs of hex digits", e);
        }
    }

    /** The 4 or 16 bytes of an IP address. An IPv4-mapped address keeps its 16. Nothing is looked up. */
    public static byte[] ip(String text) {
        String literal = text.strip();
        // The JDK also reads "17" and "10.1" as addresses, which here would hide a mistake.
        boolean whole =
                literal.contains(":") || literal.chars().filter(c -> c == '.').count() == 3;
        try {
            InetAddress address = InetAddress.ofLiteral(whole ? literal : "");
            boolean mapped = address instanceof Inet4Address && literal.contains(":");
            return mapped ? mapped(address.getAddress()) : address.getAddress();
        } catch (IllegalArgumentException e) {
            throw new InputException("", 0, "'" + text + "' is not an IP address", e);
        }
    }

    /** The 16 bytes that stand for an address in a GID. */
    public static byte[] mapped(byte[] address) {
        if (address.length != 4) {
            return address;
        }
        byte[] gid = Arrays.copyOf(MAPPED_PREFIX, 16);
        System.arraycopy(address, 0, gid, 12, 4);
        return gid;
    }

    /** 4 or 16 bytes as an address, in the short form of RFC 5952. */
    public static String ip(byte[] address) {
        if (address.length == 4) {
            var dotted = new StringJoiner(".");
            for (byte part : address) {
                dotted.add(String.valueOf(part & 0xff));
            }
            return dotted.toString();
        }
        if (Arrays.equals(address, 0, 12, MAPPED_PREFIX, 0, 12)) {
            return "::ffff:" + ip(Arrays.copyOfRange(address, 12, 16));
        }
        var groups = new String[8];
        int longest = 0;
        int end = 0;
        for (int group = 0, run = 0; group < 8; group++) {
            int value = (address[2 * group] & 0xff) << 8 | (address[2 * group + 1] & 0xff);
            groups[group] = Integer.toHexString(value);
            run = value == 0 ? run + 1 : 0;
            if (run > longest) {
                longest = run;
                end = group + 1;
            }
        }
        if (longest < 2) {
            return String.join(":", groups);
        }
        return String.join(":", Arrays.copyOf(groups, end - longest)) + "::"
                + String.join(":", Arrays.copyOfRange(groups, end, 8));
    }

    public static String mac(byte[] address) {
        return HexFormat.ofDelimiter(":").formatHex(address);
    }
}
