package dev.verbscope.app.cli;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.CopyFormat;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.layout.Editor;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.layout.Literals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Builds a structure's bytes from field values. */
@Command(name = "encode", description = "Build a structure's bytes from field values. Fields not given are zero.")
final class EncodeCommand extends Subcommand {
    enum Output {
        HEX,
        C,
        TABLE,
        JSON,
        BINARY
    }

    @Option(
            names = "--layout",
            paramLabel = "ID",
            required = true,
            description = "The structure; see 'verbscope layouts'.")
    private String id = "";

    @Parameters(
            paramLabel = "NAME=VALUE",
            description = "A number, a value's name, flags joined by |, an address, or hex bytes.")
    private List<String> assignments = new ArrayList<>();

    @Option(
            names = "--from",
            paramLabel = "HEX",
            description = "Start from these bytes, in memory order, instead of zeros.")
    private @Nullable String from;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "hex (the default, in memory order), c, table, json or binary.")
    private Output output = Output.HEX;

    @Option(names = "--json", description = "The same as --format json.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        Catalog catalog = Catalog.standard();
        Layout layout = catalog.get(id);
        catalog.problems().forEach(terminal()::warn);
        Bytes start = from == null ? Bytes.EMPTY : Bytes.of(Literals.hex(from));
        if (from != null
                && (start.length() < layout.size()
                        || start.length() > layout.summary().maxSize())) {
            throw new InputException("--from gives " + start.length() + " bytes, but " + id + " has " + layout.size());
        }
        Decoded result = layout.decode(Editor.encode(layout, start, values()));
        switch (json ? Output.JSON : output) {
            case HEX -> terminal().line(result.bytes().hex());
            case C -> terminal().lines(CopyFormat.C_ARRAY.of(result));
            case TABLE -> terminal().lines(CopyFormat.TABLE.of(result));
            case JSON -> terminal().lines(CopyFormat.JSON.of(result));
            case BINARY -> terminal().binary().write(result.bytes().toArray());
        }
        return DONE;
    }

    private Map<String, String> values() {
        var values = new LinkedHashMap<String, String>();
        for (String assignment : assignments) {
            int split = assignment.indexOf('=');
            if (split < 1) {
                throw new InputException("'" + assignment + "' is not NAME=VALUE");
            }
            String name = assignment.substring(0, split);
            if (values.put(name, assignment.substring(split + 1)) != null) {
                throw new InputException(name + " is given twice");
            }
        }
        return values;
    }
}
