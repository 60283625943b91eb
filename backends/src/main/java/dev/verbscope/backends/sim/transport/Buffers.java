package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.model.verbs.Access;
import dev.verbscope.model.verbs.Sge;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request's local buffers, and how far through them a transfer has got. */
public class Buffers {
    private static final byte[] NOT_INLINE = {};

    public List<Sge> sges = List.of();
    /** The payload of an inline request, which then does not use its buffers. */
    public byte[] inline = NOT_INLINE;

    public int length;
    public int left;
    public int sge;
    public int sgeOffset;

    public final void start(List<Sge> buffers) {
        sges = buffers;
        inline = NOT_INLINE;
        length = (int) Sge.total(buffers);
        rewind();
    }

    public final void rewind() {
        left = length;
        sge = 0;
        sgeOffset = 0;
    }

    final void copyFrom(Buffers other) {
        sges = other.sges;
        inline = other.inline;
        length = other.length;
        left = other.left;
        sge = other.sge;
        sgeOffset = other.sgeOffset;
    }

    /** Moves on by bytes that there must be. */
    public final void skip(int count) {
        left -= count;
        sgeOffset += count;
        while (inline.length == 0 && count > 0 && sgeOffset > sges.get(sge).length()) {
            sgeOffset -= sges.get(sge++).length();
        }
    }

    /** Takes the next bytes, which there must be, as a packet's payload; returns what was wrong with a buffer, or null. */
    public final @Nullable String gather(Qp qp, Packet packet) {
        if (inline.length > 0) {
            packet.data = inline;
            packet.offset = sgeOffset;
            skip(packet.payload);
            return null;
        }
        return packet.payload == 0 ? null : gather(qp, packet, 0);
    }

    /** Takes what one buffer has of the payload, and then the rest. */
    private @Nullable String gather(Qp qp, Packet packet, int done) {
        Sge buffer = buffer();
        int chunk = Math.min(packet.payload - done, buffer.length() - sgeOffset);
        long address = buffer.address() + sgeOffset;
        Region region = qp.region(buffer.key(), 0);
        if (region == null || !region.holds(address, chunk)) {
            return Region.refusal(buffer.key(), qp, 0, address, chunk);
        }
        sgeOffset += chunk;
        left -= chunk;
        region.load(qp.world, address, packet, done, chunk);
        return done + chunk == packet.payload ? null : gather(qp, packet, done + chunk);
    }

    /** Stores the next bytes, for which there must be room; returns what was wrong with a buffer, or null. */
    public final @Nullable String scatter(Qp qp, byte[] from, int offset, int count) {
        if (inline.length > 0 && count > 0) {
            return "an inline request has no buffers to fill";
        }
        for (int done = 0; done < count; ) {
            Sge buffer = buffer();
            int chunk = Math.min(count - done, buffer.length() - sgeOffset);
            long address = buffer.address() + sgeOffset;
            Region region = qp.region(buffer.key(), Access.LOCAL_WRITE.bit());
            if (region == null || !region.holds(address, chunk)) {
                return Region.refusal(buffer.key(), qp, Access.LOCAL_WRITE.bit(), address, chunk);
            }
            sgeOffset += chunk;
            left -= chunk;
            region.write(qp.world, address, from, offset + done, chunk);
            done += chunk;
        }
        return null;
    }

    /** Moves on to the first buffer that is not used up, of which there must be one. */
    private Sge buffer() {
        Sge buffer = sges.get(sge);
        while (sgeOffset == buffer.length()) {
            buffer = sges.get(++sge);
            sgeOffset = 0;
        }
        return buffer;
    }
}
