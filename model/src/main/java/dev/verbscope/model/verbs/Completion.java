package dev.verbscope.model.verbs;

/**
 * An {@code ibv_wc}. With an error status, only the id, the status, the QP and the vendor's code mean anything.
 *
 * @param flags {@link WcFlag} bits
 * @param immediate the immediate as a number, no longer in network order; or the key that was invalidated
 */
public record Completion(
        long id,
        WcStatus status,
        WcOpcode opcode,
        int byteLength,
        int flags,
        int immediate,
        int qpn,
        int sourceQpn,
        int vendorError) {
    public static Completion failed(long id, WcStatus status, int qpn) {
        return new Completion(id, status, WcOpcode.SEND, 0, 0, 0, qpn, 0, 0);
    }
}
