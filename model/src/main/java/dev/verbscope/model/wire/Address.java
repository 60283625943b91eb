package dev.verbscope.model.wire;

import dev.verbscope.model.layout.Literals;
import java.nio.ByteBuffer;

/** A port's address as a GID: an IPv6 address, an IPv4 address mapped into one, or a stand-in for a LID. */
public record Address(long high, long low) {
    /** The lower half of a mapped IPv4 address, less the address itself. */
    public static final long IPV4 = 0xffffL << 32;
    /** The lower half of a LID's stand-in, less the LID. No real GID has these bits with an upper half of 0. */
    public static final long LID = 0xfffeL << 32;

    public static Address ipv4(int address) {
        return new Address(0, IPV4 | Integer.toUnsignedLong(address));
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

    private String ipv6() {
        return Literals.ip(ByteBuffer.allocate(16).putLong(high).putLong(low).array());
    }
}
