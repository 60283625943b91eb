package dev.verbscope.model.wire;

import java.util.StringJoiner;

/** A port's address as a GID: an IPv6 address, an IPv4 address mapped into one, or a stand-in for a LID. */
public record Address(long high, long low) {
    /** The lower half of a mapped IPv4 address, less the address itself. */
    public static final long IPV4 = 0xffffL << 32;
    /** The lower half of a LID's stand-in, less the LID. No real GID has these bits with an upper half of 0. */
    public static final long LID = 0xfffeL << 32;

    public static Address ipv4(int address) {
        return new Address(0, IPV4 | Integer.toUnsignedLong(address));
    }

    public static Address ipv4(int a, int b, int c, int d) {
        return ipv4(a << 24 | b << 16 | c << 8 | d);
    }

    public boolean isIpv4() {
        return high == 0 && (low & ~0xffff_ffffL) == IPV4;
    }

    public boolean isLid() {
        return high == 0 && (low & ~0xffffL) == LID;
    }

    /** "10.78.0.1", "fe80::1" or "LID 4". */
    @Override
    public String toString() {
        if (isIpv4()) {
            return (low >> 24 & 255) + "." + (low >> 16 & 255) + "." + (low >> 8 & 255) + "." + (low & 255);
        }
        return isLid() ? "LID " + (low & 0xffff) : ipv6();
    }

    /** By RFC 5952, which the JDK does not follow: the first longest run of zero groups is left out. */
    private String ipv6() {
        int bestStart = 0;
        int bestLength = 0;
        for (int i = 0, run = 0; i < 8; i++) {
            run = group(i) == 0 ? run + 1 : 0;
            if (run > bestLength) {
                bestLength = run;
                bestStart = i - run + 1;
            }
        }
        return bestLength < 2 ? groups(0, 8) : groups(0, bestStart) + "::" + groups(bestStart + bestLength, 8);
    }

    private String groups(int from, int to) {
        var text = new StringJoiner(":");
        for (int i = from; i < to; i++) {
            text.add(Integer.toHexString(group(i)));
        }
        return text.toString();
    }

    private int group(int index) {
        return (int) ((index < 4 ? high : low) >>> (48 - 16 * (index % 4))) & 0xffff;
    }
}
