package dev.verbscope.model.layout;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.InputException;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Receive-side scaling as mlx4 offers it: which of a QP's receive queues a flow's packets go to. */
public final class Rss {
    /** The layout of the request that holds the key and the field mask. */
    public static final String LAYOUT = "mlx4.abi.create_qp_rss";

    private static final int KEY_BYTES = 40;
    private static final Pattern WITH_PORT = Pattern.compile("\\[(.*)]:(\\d{1,9})|([^:]*):(\\d{1,9})");

    public enum Protocol {
        TCP,
        UDP,
        /** Any other, whose ports are never hashed. */
        IP
    }

    /**
     * One direction of traffic.
     *
     * @param source 4 or 16 bytes, as many as {@code destination}
     */
    public record Flow(Protocol protocol, Bytes source, int sourcePort, Bytes destination, int destinationPort) {
        /** From "192.0.2.1:4791" or "[2001:db8::1]:4791"; without the ports for {@link Protocol#IP}. */
        public static Flow parse(Protocol protocol, String source, String destination) {
            var flow = new Flow(
                    protocol,
                    address(source),
                    port(protocol, source),
                    address(destination),
                    port(protocol, destination));
            if (flow.source.length() != flow.destination.length()) {
                throw new InputException("one address is IPv4 and the other IPv6");
            }
            return flow;
        }

        private static Bytes address(String endpoint) {
            Matcher parts = WITH_PORT.matcher(endpoint.strip());
            String address = !parts.matches() ? endpoint : parts.group(1) != null ? parts.group(1) : parts.group(3);
            return Bytes.of(Literals.ip(address));
        }

        private static int port(Protocol protocol, String endpoint) {
            Matcher parts = WITH_PORT.matcher(endpoint.strip());
            if (!parts.matches()) {
                if (protocol == Protocol.IP) {
                    return 0;
                }
                throw new InputException("'" + endpoint + "' needs a port, as in 192.0.2.1:80 or [2001:db8::1]:80");
            }
            int port = Integer.parseInt(parts.group(2) != null ? parts.group(2) : parts.group(4));
            if (port > 0xffff) {
                throw new InputException(port + " is not a port");
            }
            return port;
        }
    }

    /**
     * Where a flow goes.
     *
     * @param input the bytes that were hashed; none if the mask does not cover the flow, whose hash then counts as 0
     * @param queue the index into the indirection table
     * @param explanation a sentence on what was hashed
     */
    public record Result(Bytes input, int hash, int queue, String explanation) {}

    private Rss() {}

    /**
     * Hashes a flow as a request of {@link #LAYOUT} asks.
     *
     * @param queues the size of the indirection table
     * @throws InputException if the driver would refuse the request or that size, or bytes are missing
     */
    public static Result steer(Decoded request, Flow flow, int queues) {
        Bytes key = key(request);
        if (Integer.bitCount(queues) != 1 || queues < 0) {
            throw new InputException("an indirection table's size is a power of two, which " + queues + " is not");
        }
        String family = flow.source().length() == 4 ? "ipv4" : "ipv6";
        if (!hashes(request, "src_" + family)) {
            return new Result(
                    Bytes.EMPTY,
                    0,
                    0,
                    "The mask does not cover " + family.replace("ip", "IP")
                            + ", so the flow is not hashed and goes to the default queue, the first.");
        }
        var input = new ByteArrayOutputStream();
        input.writeBytes(flow.source().toArray());
        input.writeBytes(flow.destination().toArray());
        boolean ports = hashes(request, "src_port_" + flow.protocol().name().toLowerCase(Locale.ROOT));
        if (ports) {
            for (int port : new int[] {flow.sourcePort(), flow.destinationPort()}) {
                input.write(port >> 8);
                input.write(port);
            }
        }
        int hash = toeplitz(key.toArray(), input.toByteArray());
        String hashed = "The source and destination addresses" + (ports ? " and " + flow.protocol() + " ports" : "")
                + " are hashed"
                + (hashes(request, "inner") ? "; for a tunnelled packet, those of the inner packet." : ".");
        return new Result(Bytes.of(input.toByteArray()), hash, hash & (queues - 1), hashed);
    }

    private static Bytes key(Decoded request) {
        Field key = request.layout().field("rx_hash_key[0]").orElse(null);
        if (key == null || key.bits() == null) {
            throw new InputException(request.layout().id() + " holds no RSS key; " + LAYOUT + " does");
        }
        Bytes bytes = request.bytes().slice(key.bits().offset(), KEY_BYTES);
        if (!bytes.complete() || request.raw("rx_hash_fields_mask").isEmpty()) {
            throw new InputException("part of the key or of the field mask is missing");
        }
        for (Layout.Rule rule : request.layout().rules()) {
            if (!rule.message().isEmpty() && rule.brokenBy(request.bytes())) {
                throw new InputException(rule.message());
            }
        }
        return bytes;
    }

    private static boolean hashes(Decoded request, String part) {
        return request.raw("rx_hash_fields_mask." + part).orElse(0) != 0;
    }

    /** For each set bit of the input, the 32 bits of the key that start there, all XORed. */
    private static int toeplitz(byte[] key, byte[] input) {
        int hash = 0;
        int window = ByteBuffer.wrap(key).getInt();
        for (int bit = 0; bit < 8 * input.length; bit++) {
            hash ^= bitOf(input, bit) == 0 ? 0 : window;
            window = window << 1 | bitOf(key, bit + 32);
        }
        return hash;
    }

    private static int bitOf(byte[] bytes, int bit) {
        return bytes[bit / 8] >> (7 - bit % 8) & 1;
    }
}
