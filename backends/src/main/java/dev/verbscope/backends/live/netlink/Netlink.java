package dev.verbscope.backends.live.netlink;

import dev.verbscope.backends.live.libc.Failure;
import dev.verbscope.backends.live.libc.Libc;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.Consumer;

/** Requests to the kernel's RDMA devices, one at a time. A request's arguments are pairs of attribute and value. */
final class Netlink {
    static final int NLMSG_ERROR = 2;
    static final int NLMSG_DONE = 3;
    static final int NLM_F_REQUEST = 1;
    static final int NLM_F_DUMP_INTR = 0x10;
    static final int NLM_F_DUMP = 0x300;
    static final int RDMA_NL_NLDEV = 5;

    private static final int HEADER = 16;
    private static final int ATTEMPTS = 4;
    /** No part of a list that holds an entry is both this short and the same as the one before. */
    private static final int LONGEST_EMPTY_PART = 128;

    /** @param interrupted whether the kernel says that the list changed while it was being sent */
    record Outcome(int messages, boolean interrupted) {}

    private final Transport transport;
    private final ByteBuffer request = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);
    private final ByteBuffer reply =
            ByteBuffer.allocate(Transport.LARGEST_DATAGRAM).order(ByteOrder.LITTLE_ENDIAN);
    private int sequence;

    Netlink(Transport transport) {
        this.transport = transport;
    }

    /** Asks for one message. */
    void get(int command, Consumer<Attributes> reader, int... arguments) throws IOException {
        exchange(command, false, reader, arguments);
    }

    /**
     * Asks for a list, again if it was interrupted or broke off, so the reader may see an entry more than once.
     *
     * @throws Failure if the kernel refuses the list, or keeps failing part of the way through
     */
    Outcome dump(int command, Consumer<Attributes> reader, int... arguments) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                Outcome outcome = exchange(command, true, reader, arguments);
                if (!outcome.interrupted() || attempt == ATTEMPTS) {
                    return outcome;
                }
            } catch (Failure e) {
                if (attempt == ATTEMPTS || e.errno() == Libc.EPERM || e.errno() == Libc.EMSGSIZE) {
                    throw e;
                }
            }
        }
    }

    private Outcome exchange(int command, boolean dump, Consumer<Attributes> reader, int... arguments)
            throws IOException {
        send(command, dump, arguments);
        int messages = 0;
        boolean interrupted = false;
        byte[] previous = {};
        int repeats = 0;
        while (true) {
            int end = transport.receive(reply.array());
            byte[] part = Arrays.copyOf(reply.array(), end <= LONGEST_EMPTY_PART ? end : 0);
            repeats = part.length > 0 && Arrays.equals(part, previous) ? repeats + 1 : 0;
            previous = part;
            if (repeats == ATTEMPTS) {
                // At an entry that fits into no datagram, such as an SRQ with thousands of QPs, the kernel sends empty
                // parts for ever.
                transport.abandon();
                throw new Failure(Libc.EMSGSIZE, "an entry is too large for netlink");
            }
            int length;
            for (int at = 0; at < end; at += (length + 3) & ~3) {
                length = end - at < HEADER ? 0 : reply.getInt(at);
                if (length < HEADER || length > end - at) {
                    throw new IOException("a netlink reply is malformed");
                } else if (reply.getInt(at + 8) != sequence) {
                    continue;
                }
                int type = reply.getShort(at + 4);
                interrupted |= (reply.getShort(at + 6) & NLM_F_DUMP_INTR) != 0;
                if (type == NLMSG_ERROR || type == NLMSG_DONE) {
                    int errno = length < HEADER + 4 ? 0 : -reply.getInt(at + HEADER);
                    if (errno > 0) {
                        throw new Failure(errno, "netlink answered with errno " + errno);
                    }
                    return new Outcome(messages, interrupted);
                }
                messages++;
                reader.accept(new Attributes(reply.array(), at + HEADER, at + length));
                if (!dump) {
                    return new Outcome(1, false);
                }
            }
        }
    }

    private void send(int command, boolean dump, int... arguments) throws IOException {
        request.clear().putInt(0).putShort((short) (RDMA_NL_NLDEV << 10 | command));
        request.putShort((short) (NLM_F_REQUEST | (dump ? NLM_F_DUMP : 0)))
                .putInt(++sequence)
                .putInt(0);
        for (int i = 0; i < arguments.length; i += 2) {
            int size = arguments[i] == Nldev.DRIVER_DETAILS ? 1 : 4;
            request.putShort((short) (4 + size)).putShort((short) arguments[i]).putInt(arguments[i + 1]);
        }
        transport.send(request.putInt(0, request.position()).array(), request.position());
    }
}
