package dev.verbscope.model.verbs;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An {@code ibv_send_wr}. What its opcode does not use is zero or null.
 *
 * @param flags {@link SendFlag} bits
 * @param immediate the immediate as a number, not yet in network order; or the key to invalidate
 */
public record SendRequest(
        long id,
        WrOpcode opcode,
        int flags,
        List<Sge> sges,
        int immediate,
        long remoteAddress,
        int remoteKey,
        long compareAdd,
        long swap,
        @Nullable Datagram datagram,
        @Nullable Bind bind) {
    /** Where a UD or SRD request goes. */
    public record Datagram(int addressHandle, int qpn, int qkey) {}

    /** A type 2 window's binding: the handles of window and region, the window's new key, and {@link Access} bits. */
    public record Bind(int window, int region, int key, long address, long length, int access) {}
}
