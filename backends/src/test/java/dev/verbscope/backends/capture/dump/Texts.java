package dev.verbscope.backends.capture.dump;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.layout.Catalog;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Reads dumps from text, and prints bytes as the kernel does. */
public final class Texts {
    private Texts() {}

    static List<Dump> dumps(String text) {
        return dumps(text.getBytes(UTF_8), Wishes.NONE);
    }

    static List<Dump> dumps(byte[] input, Wishes wishes) {
        var dumps = new ArrayList<Dump>();
        try {
            DumpReader.read(new ByteArrayInputStream(input), input.length, wishes, Progress.NONE, dumps::add)
                    .unreadable()
                    .ifPresent(cause -> {
                        throw cause;
                    });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return dumps;
    }

    /** Spares a test that looks only at bytes the time of guessing. */
    static Wishes asAnyLayout() {
        return new Wishes(Catalog.builtIn("rxe.queue_buf"), null, 0, false);
    }

    static List<String> hex(String text) {
        return dumps(text).stream().map(dump -> dump.structure().bytes().hex()).toList();
    }

    /** What print_hex_dump prints on a little-endian host, with offsets and 16 bytes to a row. */
    public static String kernelRows(String prefix, byte[] bytes, int group) {
        var text = new StringBuilder();
        for (int row = 0; row < bytes.length; row += 16) {
            int length = Math.min(16, bytes.length - row);
            int size = length % group == 0 ? group : 1;
            text.append(prefix).append("%08x:".formatted(row));
            for (int at = row; at < row + length; at += size) {
                text.append(' ');
                for (int each = at + size - 1; each >= at; each--) {
                    text.append("%02x".formatted(bytes[each]));
                }
            }
            text.append('\n');
        }
        return text.toString();
    }
}
