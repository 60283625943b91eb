package dev.verbscope.model.verbs;

import java.util.HexFormat;

/** A port's 128-bit address. On RoCEv2 it is an IP address. */
public record Gid(long high, long low) {
    public static final Gid NONE = new Gid(0, 0);

    public static Gid ofIpv4(int address) {
        return new Gid(0, 0xffff_0000_0000L | Integer.toUnsignedLong(address));
    }

    public boolean isIpv4() {
        return high == 0 && low >>> 32 == 0xffff;
    }

    public int ipv4() {
        return (int) low;
    }

    /** "::ffff:10.78.0.1", or eight groups of four digits. */
    @Override
    public String toString() {
        if (isIpv4()) {
            return "::ffff:" + (low >> 24 & 255) + "." + (low >> 16 & 255) + "." + (low >> 8 & 255) + "." + (low & 255);
        }
        String digits = HexFormat.of().toHexDigits(high) + HexFormat.of().toHexDigits(low);
        return digits.replaceAll("(....)(?!$)", "$1:");
    }
}
