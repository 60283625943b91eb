package dev.verbscope.model.diagnose.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.model.diagnose.advice.Card;
import dev.verbscope.model.diagnose.advice.CodeTable;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Recognises the lines that the bundled *.messages files describe. */
public final class Messages {
    /** Only this much of a line is read; no real message needs more. */
    public static final int LONGEST = 2000;

    /** A card with the parts that every line of its kind needs at hand, for a flood has millions. */
    private record Kind(
            Card card, List<String> when, List<String> unless, List<Template> extras, List<Card.Line> settings) {
        Kind(Card card) {
            this(
                    card,
                    card.raw("when"),
                    card.raw("unless"),
                    card.raw("also").stream()
                            .map(text -> EXTRAS.computeIfAbsent(text, Template::new))
                            .toList(),
                    card.lines().stream()
                            .filter(line -> line.kind().equals("set"))
                            .toList());
        }
    }

    private record Shape(Card card, Template template) {}

    private static final Map<String, Card> CARDS =
            Card.load(Messages.class, "common.messages", "drivers.messages", "programs.messages");
    private static final Map<String, Template> EXTRAS = new ConcurrentHashMap<>();
    private static final Map<String, Kind> KINDS = new ConcurrentHashMap<>();
    private static final BitSet BLOCKS = new BitSet();
    private static final List<Shape> SHAPES = new ArrayList<>();
    private static final Anchors ANCHORS = new Anchors();

    static {
        CARDS.values().forEach(Messages::index);
    }

    private Messages() {}

    private static void index(Card card) {
        var lines = new ArrayList<>(card.raw("match"));
        var harmless = new ArrayList<String>();
        for (String field : card.raw("telltales")) {
            CodeTable table = CodeTable.of(field).orElseThrow();
            for (CodeTable.Code code : table.codes()) {
                String constant = table.constant(code.value());
                var spellings = new ArrayList<>(code.telltales());
                spellings.addAll(List.of(constant, constant.replace("IBV_", "IB_")));
                // A failed assertion names what it hoped for too, so the harmless codes are tried last.
                (code.implies().contains("severity=INFO") ? harmless : lines)
                        .addAll(spellings.stream()
                                .map(text -> text + " => " + field + "=" + code.name())
                                .toList());
            }
        }
        lines.addAll(harmless);
        List<String> given = card.raw("anchor");
        boolean block = !card.raw("block").isEmpty();
        for (String line : lines) {
            var template = new Template(line);
            (given.isEmpty() ? List.of(template.anchor()) : given)
                    .forEach(anchor -> ANCHORS.add(anchor, SHAPES.size()));
            BLOCKS.set(SHAPES.size(), block);
            SHAPES.add(new Shape(card, template));
        }
    }

    /** A quick test on a line's bytes, which nearly all lines that are no message fail. */
    public static boolean mayBe(byte[] bytes, int from, int to) {
        return ANCHORS.find(bytes, from, Math.min(to, from + LONGEST)) != null;
    }

    public static Optional<Message> read(String line) {
        String text = folded(line.substring(0, Math.min(line.length(), LONGEST)));
        byte[] bytes = text.getBytes(UTF_8);
        BitSet candidates = Objects.requireNonNullElseGet(ANCHORS.find(bytes, 0, bytes.length), BitSet::new);
        String lower = text.toLowerCase(Locale.ROOT);
        for (int index = candidates.nextSetBit(0); index >= 0; index = candidates.nextSetBit(index + 1)) {
            Map<String, Value> fields =
                    SHAPES.get(index).template().match(text, lower).orElse(null);
            if (fields == null) {
                continue;
            }
            Kind kind = kind(SHAPES.get(index).card());
            if (kind.when().isEmpty() || Card.holds(kind.when(), values(fields))) {
                return kind.unless().stream().anyMatch(text::contains)
                        ? Optional.empty()
                        : Optional.of(read(kind, fields, text, lower));
            }
        }
        return Optional.empty();
    }

    private static Message read(Kind kind, Map<String, Value> fields, String text, String lower) {
        for (Template extra : kind.extras()) {
            extra.match(text, lower).ifPresent(more -> more.forEach(fields::putIfAbsent));
        }
        if (!fields.containsKey(Message.DEVICE)) {
            DeviceNames.find(text).ifPresent(name -> fields.put(Message.DEVICE, Value.text(name)));
        }
        return complete(kind, fields);
    }

    private static Kind kind(Card card) {
        return KINDS.computeIfAbsent(card.title(), _ -> new Kind(card));
    }

    /** Whether a line starts a message that is printed as a block of lines. */
    public static boolean startsBlock(byte[] bytes, int from, int to) {
        BitSet owners = ANCHORS.find(bytes, from, Math.min(to, from + LONGEST));
        return owners != null && owners.intersects(BLOCKS);
    }

    /** A message that comes from a dump and not from words. {@code numbers} holds its fields' raw values. */
    public static Message of(String kind, Map<String, Long> numbers, Values more) {
        var fields = new LinkedHashMap<String, Value>();
        numbers.forEach((field, number) -> fields.put(field, Template.number(field, number, true)));
        more.forEach(fields::put);
        return complete(kind(card(kind)), fields);
    }

    static Card card(String kind) {
        return Objects.requireNonNull(CARDS.get(kind), kind);
    }

    static Optional<Card> cardOf(Values fields) {
        return fields.text(Message.KIND).map(CARDS::get);
    }

    private static Message complete(Kind kind, Map<String, Value> fields) {
        Card card = kind.card();
        for (Card.Line line : kind.settings()) {
            if (line.conditions().isEmpty() || Card.holds(line.conditions(), values(fields))) {
                Template.set(line.text(), fields);
            }
        }
        Optional.ofNullable(fields.get(Message.DEVICE))
                .flatMap(device -> DeviceNames.driver(device.display()))
                .ifPresent(driver ->
                        fields.putIfAbsent(Keys.DRIVER, Value.text(driver).inferred()));
        Severity severity = imply(fields);
        fields.put(Message.KIND, Value.text(card.title()));
        Values all = values(fields);
        List<String> dropped = card.texts("drop", all);
        dropped.forEach(fields::remove);
        return new Message(
                card.first("severity", all).map(Severity::valueOf).orElse(severity),
                dropped.isEmpty() ? all : values(fields));
    }

    /** Adds the codes that the given ones turn into, and returns the severity that they ask for. */
    private static Severity imply(Map<String, Value> fields) {
        Severity severity = Severity.ERROR;
        var names = new ArrayList<>(fields.keySet());
        for (int index = 0; index < names.size(); index++) {
            Value value = Objects.requireNonNull(fields.get(names.get(index)));
            List<String> implied = CodeTable.of(names.get(index))
                    .flatMap(table -> table.find(value))
                    .map(CodeTable.Code::implies)
                    .orElse(List.of());
            for (String setting : implied) {
                String field = setting.substring(0, setting.indexOf('='));
                if (field.equals("severity")) {
                    severity = Severity.valueOf(setting.substring(field.length() + 1));
                } else if (!fields.containsKey(field)) {
                    Template.set(setting.replace("=", "=~"), fields);
                    names.add(field);
                }
            }
        }
        return severity;
    }

    private static Values values(Map<String, Value> fields) {
        Values.Builder values = Values.builder();
        fields.forEach(values::put);
        return values.build();
    }

    private static String folded(String text) {
        if (!text.contains("  ") && text.indexOf('\t') < 0) {
            return text;
        }
        var folded = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at++) {
            boolean space = Character.isWhitespace(text.charAt(at));
            if (!space || (at > 0 && !Character.isWhitespace(text.charAt(at - 1)))) {
                folded.append(space ? ' ' : text.charAt(at));
            }
        }
        return folded.toString();
    }
}
