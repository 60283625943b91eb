package dev.verbscope.backends.sim.irdma;

import dev.verbscope.backends.sim.transport.Device;

/** Made-up addresses of the kinds that the driver would have, the same for an object each time. */
final class Addresses {
    private static final long KERNEL_OBJECTS = 0xffff_8881_0000_0000L;
    static final long CONTROL_QUEUE = KERNEL_OBJECTS - 0x1000;

    /** The pieces of DMA memory that a QP or a CQ has. */
    enum Memory {
        SEND_RING,
        RECEIVE_RING,
        CONTEXT,
        SHADOW,
        COMPLETION_RING,
        COMPLETION_SHADOW
    }

    private Addresses() {}

    static long ofQp(int number) {
        return KERNEL_OBJECTS + 0x800L * number;
    }

    static long ofCq(int number) {
        return KERNEL_OBJECTS + 0x4000_0000L + 0x400L * number;
    }

    static long bus(Memory memory, int number) {
        return 0x1_0000_0000L + ((long) number << 23) + ((long) memory.ordinal() << 20);
    }

    /** A locally administered address that ends in the side's IPv4 address. */
    static long mac(int side) {
        return 0x0200_0000_0000L | Integer.toUnsignedLong(Device.gidOf(side).ipv4());
    }
}
