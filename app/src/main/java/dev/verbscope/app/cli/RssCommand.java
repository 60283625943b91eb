package dev.verbscope.app.cli;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Editor;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.layout.Literals;
import dev.verbscope.model.layout.Rss;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Says which receive queue a flow goes to. */
@Command(name = "rss", description = "Work out the Toeplitz hash of a flow, and its receive queue on an mlx4 RSS QP.")
final class RssCommand extends Subcommand {
    private static final String EVERY_FIELD = "0xff";

    @Parameters(index = "0", paramLabel = "PROTOCOL", description = "tcp, udp, or ip for any other.")
    private Rss.Protocol protocol = Rss.Protocol.IP;

    @Parameters(index = "1", paramLabel = "SOURCE", description = "As 192.0.2.1:80 or [2001:db8::1]:80.")
    private String source = "";

    @Parameters(index = "2", paramLabel = "DESTINATION")
    private String destination = "";

    @Option(
            names = "--context",
            paramLabel = "HEX",
            description = "The 64 bytes of an " + Rss.LAYOUT + ", in memory order.")
    private @Nullable String context;

    @Option(names = "--key", paramLabel = "HEX", description = "The 40-byte key, as ethtool -x prints it.")
    private @Nullable String key;

    @Option(
            names = "--fields",
            paramLabel = "MASK",
            description = "The field mask, or names such as src_ipv4,dst_ipv4 (default: the context's, or all).")
    private @Nullable String fields;

    @Option(
            names = "--queues",
            paramLabel = "N",
            description = "The size of the indirection table; without it, only the hash is given.")
    private @Nullable Integer queues;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public Integer call() {
        Layout layout = Catalog.builtIn(Rss.LAYOUT);
        Rss.Flow flow = Rss.Flow.parse(protocol, source, destination);
        Rss.Result result = Rss.steer(layout.decode(request(layout)), flow, queues == null ? 1 : queues);
        String hash = "0x%08x".formatted(result.hash());
        if (json) {
            terminal().json(out -> {
                out.writeStartObject()
                        .writeStringProperty("input", result.input().hex())
                        .writeStringProperty("hash", hash);
                if (queues != null) {
                    out.writeNumberProperty("queue", result.queue());
                }
                out.writeStringProperty("explanation", result.explanation()).writeEndObject();
            });
        } else {
            terminal()
                    .line("hash " + hash
                            + (queues == null
                                    ? ""
                                    : ", queue " + result.queue() + " of " + queues + ", counting from 0"));
            terminal().line(result.explanation());
        }
        return DONE;
    }

    private Bytes request(Layout layout) {
        var values = new LinkedHashMap<String, String>();
        Bytes start = context == null ? Bytes.EMPTY : Bytes.of(Literals.hex(context));
        if (context == null && key == null) {
            throw new InputException("give the key with --key, or the whole request with --context");
        } else if (context == null) {
            values.put("rx_hash_function", "toeplitz");
            values.put("rx_hash_fields_mask", EVERY_FIELD);
        } else if (start.length() != layout.size()) {
            throw new InputException(
                    "--context gives " + start.length() + " bytes, but " + layout + " has " + layout.size());
        }
        if (key != null) {
            values.put("rx_hash_key", key);
        }
        if (fields != null) {
            values.put("rx_hash_fields_mask", fields);
        }
        return Editor.encode(layout, start, values);
    }
}
