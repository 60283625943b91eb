package dev.verbscope.backends.live.netlink;

import java.io.IOException;

/** Carries netlink datagrams to the kernel and back. */
public interface Transport extends AutoCloseable {
    /** The kernel fills at most 32 KiB at a time. */
    int LARGEST_DATAGRAM = 1 << 16;

    void send(byte[] request, int length) throws IOException;

    /** Waits for one datagram, and returns its length. */
    int receive(byte[] buffer) throws IOException;

    /** Drops a list that is being sent, which the kernel otherwise insists on finishing first. */
    void abandon() throws IOException;

    @Override
    void close();
}
