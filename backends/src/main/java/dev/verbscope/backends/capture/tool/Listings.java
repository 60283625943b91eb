package dev.verbscope.backends.capture.tool;

import dev.verbscope.backends.capture.dump.LogLine;
import dev.verbscope.backends.capture.inventory.HostHistory;
import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Status;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the output of {@code rdma} (text or JSON), of {@code ibv_devinfo}, {@code ibstat}, {@code snapshot --json} and {@code grep -r} on sysfs in a text,
 * in any mix and with anything else between.
 *
 * @param looks what the listings say, oldest first; more than one where an object is listed again
 * @param foreign the characters of lines that were neither listings nor shell prompts
 * @param brokenLine the line at which a JSON listing broke off, or 0
 * @param unread how many entries of JSON listings lack a device or a number, or are of no known kind
 * @param strayLine the first line that is from a listing and could not be read, or 0
 */
public record Listings(List<Inventory> looks, long foreign, long brokenLine, long unread, long strayLine) {
    /** The longest text that is read. */
    public static final int LIMIT = 256 << 20;

    private static final int LONGEST_LINE = 1 << 16;
    /** A tool such as jq may have sorted the keys. */
    private static final Pattern JSON =
            Pattern.compile("\\[\\s*+(?:\\[\\s*+)?(?:]|\\{(?:\\s*+}|[^{}]{0,4096}?\"(?:ifname|netns)\"))");

    private static final Pattern PROMPT = Pattern.compile(
            "(\\S{0,80} )?\\S{0,80}[$#] .*\\b(rdma|ibv_devinfo|ibstat|ibstatus|grep|cat|sudo)\\b.*|\\S{0,80}[$#]");

    /** The objects as last listed, parents first and with peers linked; none if the text holds no listing. */
    public List<ObjectState> latest() {
        if (isEmpty()) {
            return List.of();
        }
        var journal = new Journal(new Source("", Origin.TEXT, ""), 0);
        appendTo(journal);
        State last = journal.current();
        return last.ids().stream().flatMap(id -> last.object(id).stream()).toList();
    }

    public static Listings parse(ObjectId host, String pasted) {
        String text = undressed(pasted);
        var rounds = new Rounds(host);
        var counters = new CounterLines(rounds);
        List<LineReader> readers = List.of(
                new RdmaText(rounds), new SysfsLines(rounds), new Devinfo(rounds), new Ibstat(rounds), counters);
        char[] characters = null;
        Matcher json = JSON.matcher(text);
        Matcher snapshot = SavedSnapshot.START.matcher(text);
        long foreign = 0;
        long unread = 0;
        int brokenAt = -1;
        var strays = new StrayLines();
        int above = 0;
        for (int at = 0; at < text.length(); ) {
            if (text.charAt(at) <= ' ') {
                above = text.startsWith("\n\n", at) || text.startsWith("\n\r", at) ? 0 : above;
                at++;
                continue;
            }
            int end;
            boolean ours =
                    text.charAt(at) == '{' && snapshot.region(at, text.length()).lookingAt();
            if (ours
                    || (text.charAt(at) == '[' && json.region(at, text.length()).lookingAt())) {
                readers.forEach(LineReader::end);
                characters = characters == null ? text.toCharArray() : characters;
                RdmaJson.Outcome outcome =
                        ours ? SavedSnapshot.read(characters, at, rounds) : RdmaJson.read(characters, at, rounds);
                end = Math.clamp(outcome.end(), at + 1, text.length());
                foreign += outcome.understood() ? 0 : end - at;
                unread += outcome.unread();
                if (!outcome.whole() && brokenAt < 0) {
                    brokenAt = end - 1;
                }
            } else {
                end = lineEnd(text, at);
                String line = text.substring(at, end).strip();
                boolean taken = line.length() <= LONGEST_LINE && offer(readers, line);
                if (!taken
                        && (line.length() > LONGEST_LINE
                                || !PROMPT.matcher(line).matches())) {
                    foreign += end - at;
                    strays.accept(line, at, above);
                }
                above = taken ? line.length() : 0;
            }
            at = end;
        }
        readers.forEach(LineReader::end);
        return new Listings(
                rounds.finish(),
                foreign + counters.strays(),
                lineOf(text, brokenAt),
                unread,
                lineOf(text, strays.first()));
    }

    private static long lineOf(String text, int at) {
        return at < 0 ? 0 : 1 + text.chars().limit(at).filter(c -> c == '\n').count();
    }

    /** Each line without what stands around it, unless it is a second host's, whose objects would pass for the first's. */
    private static String undressed(String pasted) {
        var text = new StringBuilder(pasted.length());
        String host = "";
        for (int at = 0, end; at < pasted.length(); at = end + 1) {
            end = lineEnd(pasted, at);
            String raw = pasted.substring(at, end);
            LogLine line = LogLine.parse(0, raw);
            host = host.isEmpty() ? line.host() : host;
            text.append(line.host().isEmpty() || line.host().equals(host) ? line.text() : raw)
                    .append(pasted, end, Math.min(end + 1, pasted.length()));
        }
        return text.toString();
    }

    private static int lineEnd(String text, int from) {
        int end = from;
        while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
            end++;
        }
        return end;
    }

    private static boolean offer(List<LineReader> readers, String line) {
        LineReader taker = null;
        for (LineReader reader : readers) {
            if (taker == null && reader.accept(line)) {
                taker = reader;
            }
        }
        for (LineReader reader : readers) {
            // A device's listing goes on after a line that a newer ibv_devinfo has added.
            if (!reader.equals(taker) && !(reader instanceof Devinfo && taker == null)) {
                reader.end();
            }
        }
        return taker != null;
    }

    /** Whether listings make up most of a text. */
    public static boolean mostOf(String text) {
        Listings listings = parse(ObjectId.host(""), text);
        return !listings.isEmpty() && listings.foreign() < text.length() / 2;
    }

    public boolean isEmpty() {
        return looks.size() == 1 && looks.getFirst().size() == 1;
    }

    /** Appends the looks to a journal, and tells whether the listings were whole. */
    public Status appendTo(Journal journal) {
        new HostHistory(journal).updateAll(looks);
        return status();
    }

    /** Partial if something was left out. */
    public Status status() {
        if (brokenLine > 0) {
            return Status.partial("The JSON breaks off at line " + brokenLine + "; the entries before that are here.");
        } else if (strayLine > 0) {
            return Status.partial("Line " + strayLine + " is part of a listing, and was left out with any like it:"
                    + " something stands before it, or it was broken within a word.");
        }
        return unread == 0
                ? Status.DONE
                : Status.partial("Left out " + Words.count(unread, "JSON object")
                        + " with no device, no whole number or no known kind.");
    }
}
