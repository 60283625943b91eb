package dev.verbscope.backends.capture.dump;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.LookAhead;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.layout.Catalog;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Reads a file or a stream once, as text or as raw bytes, and hands on its dumps in the order of their first lines. */
public final class DumpReader {
    /** Is told of the dumps, and may look at every line too. */
    public interface Listener {
        void dump(Dump dump);

        /** {@code heldFrom} is the first line of the oldest dump that is yet to be handed on, if there is one. */
        default void line(Lines lines, long heldFrom) {}

        /** A pipe has paused at the end of a line, so what has been found should be shown now. */
        default void paused(long heldFrom) {}
    }

    /**
     * What was read.
     *
     * @param cutShort whether a compressed stream broke off
     * @param unreadable why the first dump that was left out could not be read
     */
    public record Outcome(boolean binary, long lines, boolean cutShort, Optional<InputException> unreadable) {}

    private static final int HEAD = 1 << 16;
    /** How zip, xz, zstd, bzip2 and 7z begin. Their bytes would be decoded as a structure. */
    private static final Pattern ARCHIVE = Pattern.compile("504b0304|fd377a585a00|28b52ffd|425a683.3141|377abcaf271c");

    private DumpReader() {}

    /** {@code size} is the stream's length, for progress, or 0 if it is not known. The stream is left open. */
    public static Outcome read(InputStream source, long size, Wishes wishes, Progress progress, Listener listener)
            throws IOException {
        var stream = LookAhead.of(source);
        byte[] head = stream.head(HEAD);
        var identifier = new Identifier(Catalog.standard(), wishes, listener::dump);
        if (!wishes.binary() && head.length > 18 && head[0] == 0x1f && head[1] == (byte) 0x8b && head[2] == 8) {
            return text(new Lines(unpacked(stream), 0, progress), null, identifier, listener);
        }
        if (!wishes.binary()
                && ARCHIVE.matcher(HexFormat.of().formatHex(head, 0, Math.min(head.length, 8)))
                        .lookingAt()) {
            throw new InputException("is packed, and not by gzip; unpack it first");
        }
        if (!wishes.binary() && (size > DumpFinder.LARGEST || isText(head))) {
            return text(new Lines(stream, size, progress), size == 0 ? stream : null, identifier, listener);
        }
        byte[] all = stream.readNBytes(DumpFinder.LARGEST + 1);
        if (all.length > DumpFinder.LARGEST) {
            throw new InputException("a binary dump may be at most " + Quantities.bytes(DumpFinder.LARGEST));
        }
        if (all.length > 0) {
            var start = new LogLine(1, "", "", "", "");
            identifier.accept(Block.of(start, "", Bytes.of(all), Spelling.ofBytes("binary"), List.of(), List.of()));
        }
        return new Outcome(true, 0, false, Optional.empty());
    }

    private static InputStream unpacked(InputStream gzip) throws IOException {
        var unpacked = LookAhead.ofFile(new GZIPInputStream(gzip, HEAD));
        try {
            if (!isText(unpacked.head(HEAD))) {
                throw new InputException("is gzipped, and holds no text; unpack it first");
            }
        } catch (EOFException e) {
            // Reading its lines meets the break again, after those that are there.
        }
        return unpacked;
    }

    private static Outcome text(Lines lines, @Nullable LookAhead pipe, Identifier identifier, Listener listener)
            throws IOException {
        var finder = new DumpFinder(Catalog.standard().summaries(), identifier::accept);
        boolean cutShort = false;
        try {
            while (lines.next()) {
                finder.accept(lines);
                listener.line(lines, finder.heldFrom());
                if (pipe != null && lines.drained() && pipe.pauses()) {
                    finder.pause();
                    listener.paused(finder.heldFrom());
                }
            }
        } catch (EOFException e) {
            cutShort = true;
        }
        finder.finish();
        return new Outcome(false, lines.number(), cutShort, finder.unreadable());
    }

    /** A log may have a stray byte, or a run of zeros where its host crashed; a structure is mostly not characters. */
    private static boolean isText(byte[] head) {
        if (head.length >= 4
                && ((head[0] == -1 && head[1] == -2 && head[3] == 0)
                        || (head[0] == -2 && head[1] == -1 && head[2] == 0))
                && new String(head, StandardCharsets.UTF_16).chars().limit(16).allMatch(c -> c >= '\t' && c < 0x7f)) {
            throw new InputException("is UTF-16 text; save it as UTF-8");
        }
        int odd = 0;
        int run = 0;
        int inLongRuns = 0;
        for (char c : new String(head, StandardCharsets.UTF_8).toCharArray()) {
            boolean character = c != 0xfffd && c != 0x7f && (c >= ' ' || (c >= '\t' && c <= '\r') || c == 0x1b);
            odd += character ? 0 : 1;
            run = character ? run + 1 : 0;
            inLongRuns += run > 256 ? 1 : 0;
        }
        return odd * 10 <= head.length || inLongRuns * 8 > head.length;
    }
}
