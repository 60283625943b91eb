package dev.verbscope.model.layout;

import dev.verbscope.model.layout.Draft.Place;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The first pass over a layout file: expands groups and arrays, and gives each entry its name and position. */
final class Placer {
    private static final int MAX_FIELDS = 100_000;
    private static final int MAX_DEPTH = 32;
    private static final Pattern NAME = Pattern.compile("[A-Za-z_][\\w.\\[\\]]*");
    private static final Set<String> RULE_KEYS = Set.of("check", "say", "usual", "when");
    private static final Set<String> KEYS = Set.of(
            "name", "at", "bits", "word", "doc", "when", "as", "enum", "flags", "unit", "means", "key", "role", "alias",
            "parts", "fields", "use", "without", "count", "stride", "first", "length", "bytes");

    private final int maxSize;
    private int placed;
    private int depth;

    Placer(int maxSize) {
        this.maxSize = maxSize;
    }

    List<Draft> place(Definitions file) {
        var top = new Place(file, 0, 4, false, "", "", -1, List.of());
        return entries(file.root().items("fields"), top.withWord(file.root().get("word")), null);
    }

    private List<Draft> entries(List<Node> entries, Place place, @Nullable Bits whole) {
        var drafts = new ArrayList<Draft>();
        for (Node entry : entries) {
            if (++depth > MAX_DEPTH) {
                throw entry.error("groups nest more than " + MAX_DEPTH + " deep; does one use itself?");
            }
            drafts.addAll(entry(entry, place, whole));
            depth--;
        }
        return drafts;
    }

    private List<Draft> entry(Node entry, Place outer, @Nullable Bits whole) {
        if (entry.has("check") || entry.has("usual")) {
            entry.allowOnly(RULE_KEYS);
            return List.of(draft("", entry, outer.guarded(entry.get("when")), null, List.of(), List.of()));
        }
        entry.allowOnly(KEYS);
        String name = entry.text("name");
        if (name.isEmpty() ? !isGroup(entry) : !NAME.matcher(name).matches()) {
            throw entry.error(name.isEmpty() ? "'name' is missing" : "'" + name + "' is not a field name");
        }
        Place place = outer.withWord(entry.get("word")).moved(entry.number("at", 0, maxSize, 0));
        if (entry.has("count")) {
            return array(name, entry, place);
        }
        return single(name, entry, place.guarded(entry.get("when")), whole);
    }

    private static boolean isGroup(Node entry) {
        return entry.has("fields") || entry.has("use");
    }

    private List<Draft> single(String name, Node entry, Place place, @Nullable Bits whole) {
        count(entry);
        if (name.isEmpty()) {
            return members(entry, place);
        }
        String full = place.qualified(name);
        if (isGroup(entry)) {
            return List.of(draft(full, entry, place, null, List.of(), members(entry, place.inside(full))));
        }
        if (entry.has("bytes")) {
            return List.of(draft(full, entry, place, null, ranges(entry.require("bytes"), place), List.of()));
        }
        if (!entry.has("at") && !entry.has("bits")) {
            if (!entry.has("means")) {
                throw entry.error(name + " needs 'at' or 'bits' to place it, or 'means' to derive it");
            }
            return List.of(draft(full, entry, place, null, List.of(), List.of()));
        }
        Bits bits = bits(entry, place, whole);
        List<Draft> parts = entries(entry.items("parts"), place.inside(full), bits);
        return List.of(draft(full, entry, place, bits, List.of(), parts));
    }

    private List<Draft> members(Node entry, Place place) {
        var members = new ArrayList<Draft>();
        Node use = entry.get("use");
        if (use != null) {
            Definitions.Group group = place.file().group(use);
            members.addAll(entries(group.entries(), place.in(group.home()).withWord(group.word()), null));
        }
        for (Node dropped : entry.items("without")) {
            String name = place.qualified(dropped.text());
            if (!members.removeIf(member -> member.name().equals(name))) {
                throw dropped.error("there is no field '" + dropped.text() + "' to leave out");
            }
        }
        members.addAll(entries(entry.items("fields"), place, null));
        return members;
    }

    private List<Draft> array(String name, Node entry, Place place) {
        int count = entry.require("count").number(1, maxSize);
        int first = entry.number("first", 0, maxSize, 0);
        int stride = isGroup(entry)
                ? entry.require("stride").number(1, maxSize)
                : entry.number("stride", 1, maxSize, place.wordBytes());
        boolean string = !isGroup(entry)
                && place.wordBytes() == 1
                && !entry.has("bits")
                && !entry.has("enum")
                && !entry.has("parts");
        // A string of bytes means something as a whole; in any other array, each element does.
        Node element = name.isEmpty() ? entry : string ? only(entry, "at") : with(entry, "doc", "");
        element = element.has("at") ? element : with(element, "at", "0");
        Place around = name.isEmpty() ? place : place.unguarded();
        var elements = new ArrayList<Draft>();
        for (int i = first; i < first + count; i++) {
            Place at = around.moved((i - first) * stride).element(i, true);
            Node length = entry.get("length");
            at = at.guarded(
                    length == null ? null : new Node(length.file(), length.line(), i + " < " + bracket(length)));
            elements.addAll(single(name, element, name.isEmpty() ? at.guarded(entry.get("when")) : at, null));
        }
        if (name.isEmpty()) {
            return elements;
        }
        List<Integer> offsets = string && entry.has("as")
                ? IntStream.range(0, count)
                        .mapToObj(i -> place.base() + i * stride)
                        .toList()
                : List.of();
        Place guarded = place.guarded(entry.get("when"));
        return List.of(
                draft(place.qualified(name), string ? entry : only(entry, "doc"), guarded, null, offsets, elements));
    }

    private static String bracket(Node expression) {
        return NAME.matcher(expression.text()).matches() ? expression.text() : "(" + expression.text() + ")";
    }

    private static Node only(Node entry, String key) {
        Node kept = entry.get(key);
        return new Node(entry.file(), entry.line(), kept == null ? Map.of() : Map.of(key, kept));
    }

    private static Node with(Node entry, String key, String text) {
        var entries = new LinkedHashMap<>(entry.entries());
        entries.put(key, new Node(entry.file(), entry.line(), text));
        return new Node(entry.file(), entry.line(), entries);
    }

    /** A part's bits count from the lowest bit of its whole. */
    private Bits bits(Node entry, Place place, @Nullable Bits whole) {
        Bits word = whole != null
                ? whole
                : new Bits(place.base(), place.wordBytes(), place.bigEndian(), 0, 8 * place.wordBytes());
        if (word.offset() + word.wordBytes() > maxSize) {
            throw entry.error("the " + word.word() + " word at byte " + word.offset() + " ends beyond the layout's "
                    + maxSize + " bytes");
        }
        Node range = entry.get("bits");
        if (range == null) {
            return word;
        }
        if (range.text().contains("-")
                || range.text().contains("..")
                || range.text().contains("[")) {
            throw range.error("bits are written as one number, or as \"high:low\"");
        }
        List<Integer> ends = pair(range, range.text(), ":");
        if (ends.getFirst() < ends.getLast()) {
            throw range.error("bits are written high first, as " + ends.getLast() + ":" + ends.getFirst());
        }
        if (ends.getFirst() >= word.width()) {
            throw range.error("bit " + ends.getFirst() + " is beyond the " + word.width() + " bits of its word");
        }
        int width = ends.getFirst() - ends.getLast() + 1;
        return new Bits(word.offset(), word.wordBytes(), word.bigEndian(), word.low() + ends.getLast(), width);
    }

    private List<Integer> ranges(Node ranges, Place place) {
        var offsets = new ArrayList<Integer>();
        for (Node range : ranges.items()) {
            List<Integer> ends = pair(range, range.text(), "..");
            int step = ends.getFirst() <= ends.getLast() ? 1 : -1;
            for (int at = ends.getFirst(); at != ends.getLast() + step; at += step) {
                if (place.base() + at >= maxSize) {
                    throw range.error("byte " + (place.base() + at) + " is beyond the layout's " + maxSize + " bytes");
                }
                count(range);
                offsets.add(place.base() + at);
            }
        }
        return offsets;
    }

    /** Two numbers with a separator between them, or one that stands for both. */
    private static List<Integer> pair(Node node, String text, String separator) {
        int split = text.indexOf(separator);
        List<String> ends = split < 0
                ? List.of(text)
                : List.of(text.substring(0, split), text.substring(split + separator.length()));
        return ends.stream()
                .map(end -> new Node(node.file(), node.line(), end).number(0, LayoutReader.MAX_SIZE))
                .toList();
    }

    private Draft draft(
            String name, Node entry, Place place, @Nullable Bits bits, List<Integer> offsets, List<Draft> children) {
        count(entry);
        return new Draft(name, entry, place, bits, offsets, children);
    }

    private void count(Node entry) {
        if (++placed > 2 * MAX_FIELDS) {
            throw entry.error("a layout may have at most " + MAX_FIELDS + " fields");
        }
    }
}
