package dev.verbscope.backends.live.netlink;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** A transport whose replies a test makes up. */
abstract class ScriptedKernel implements Transport {
    /** @param arguments the values of its attributes, by type */
    record Request(int command, boolean dump, Map<Integer, Integer> arguments, boolean details) {
        Request(int command, boolean dump, Map<Integer, Integer> arguments) {
            this(command, dump, arguments, false);
        }

        /** As a kernel sees it that passes over the attribute for details. */
        Request plain() {
            return new Request(command, dump, arguments);
        }

        static Request parse(byte[] bytes, int length) {
            var arguments = new HashMap<Integer, Integer>();
            for (var attributes = new Attributes(bytes, 16, length); attributes.next(); ) {
                arguments.put(attributes.type(), (int) attributes.number());
            }
            boolean details = arguments.remove(Nldev.DRIVER_DETAILS) != null;
            return new Request(bytes[4], (bytes[7] & 3) != 0, arguments, details);
        }
    }

    private Iterator<byte[]> replies = Collections.emptyIterator();
    private int sequence;

    /** The datagrams are asked for one by one, as the kernel makes them. */
    abstract Iterator<byte[]> answer(Request request);

    static Iterator<byte[]> refusal(int errno) {
        return List.of(Message.status(Netlink.NLMSG_ERROR, errno)).iterator();
    }

    @Override
    public void send(byte[] request, int length) {
        sequence = ByteBuffer.wrap(request).order(ByteOrder.LITTLE_ENDIAN).getInt(8);
        replies = answer(Request.parse(request, length));
    }

    @Override
    public int receive(byte[] buffer) {
        byte[] reply = replies.next();
        System.arraycopy(reply, 0, buffer, 0, reply.length);
        ByteBuffer view = ByteBuffer.wrap(buffer).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = 0; at + 16 <= reply.length && at >= 0; at += Math.max(16, (view.getInt(at) + 3) & ~3)) {
            view.putInt(at + 8, sequence);
        }
        return reply.length;
    }

    @Override
    public void abandon() {
        replies = Collections.emptyIterator();
    }

    @Override
    public void close() {}
}
