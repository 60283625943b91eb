package dev.verbscope.backends.live.netlink;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.verbscope.backends.live.libc.Failure;
import dev.verbscope.backends.live.libc.Libc;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** A NETLINK_RDMA socket. Opening one makes the kernel load its RDMA core, so look in sysfs first. */
public final class NetlinkSocket implements Transport {
    static final int NETLINK_RDMA = 20;

    private int descriptor = open();
    private final MemorySegment memory = Arena.ofAuto().allocate(LARGEST_DATAGRAM, 8);

    public NetlinkSocket() throws Failure {}

    private static int open() throws Failure {
        return Libc.socket(Libc.AF_NETLINK, Libc.SOCK_RAW | Libc.SOCK_CLOEXEC, NETLINK_RDMA);
    }

    @Override
    public void send(byte[] request, int length) throws IOException {
        MemorySegment.copy(request, 0, memory, JAVA_BYTE, 0, length);
        Libc.send(descriptor, memory, length);
    }

    @Override
    public int receive(byte[] buffer) throws IOException {
        int length = Libc.receive(descriptor, memory, Libc.MSG_TRUNC);
        if (length > LARGEST_DATAGRAM) {
            throw new IOException("a netlink reply of " + length + " bytes did not fit");
        }
        MemorySegment.copy(memory, JAVA_BYTE, 0, buffer, 0, length);
        return length;
    }

    @Override
    public void abandon() throws Failure {
        int fresh = open();
        close();
        descriptor = fresh;
    }

    @Override
    public void close() {
        Libc.close(descriptor);
    }
}
