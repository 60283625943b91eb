package dev.verbscope.backends.live.netlink;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Builds netlink attributes and messages, as nla_put and nlmsg_put do. */
final class Message {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    static ByteBuffer buffer(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }

    Message put(int type, byte[] payload) {
        bytes.writeBytes(buffer((payload.length + 7) & ~3)
                .putShort((short) (payload.length + 4))
                .putShort((short) type)
                .put(payload)
                .array());
        return this;
    }

    Message number(int type, int width, long value) {
        return put(type, Arrays.copyOf(buffer(8).putLong(value).array(), width));
    }

    Message string(int type, String text) {
        return put(type, (text + "\0").getBytes(UTF_8));
    }

    Message nest(int type, Message inner) {
        return put(type, inner.payload());
    }

    byte[] payload() {
        return bytes.toByteArray();
    }

    /** A whole message, with the sequence number left for the transport to fill in. */
    byte[] of(int type, int flags) {
        return buffer(16 + bytes.size())
                .putInt(16 + bytes.size())
                .putShort((short) type)
                .putShort((short) flags)
                .putLong(0)
                .put(payload())
                .array();
    }

    static byte[] status(int type, int errno) {
        return buffer(20)
                .putInt(20)
                .putShort((short) type)
                .putShort((short) 0)
                .putLong(0)
                .putInt(-errno)
                .array();
    }
}
