package dev.verbscope.model.diagnose.advice;

import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What to tell someone who met a code.
 *
 * <p>The {@code known} values that the methods take narrow it: {@link Keys#DRIVER} (rxe, irdma, efa, hns, mlx4, mlx5),
 * {@link #LINK}, {@link #PROGRAM} and, for a modify, {@link Keys#TO}. Whatever is not known rules nothing out.
 *
 * @param facts what is certain
 * @param causes what is likely, the likeliest first
 * @param example a bundled scenario that reproduces it, or empty
 */
public record Advice(List<String> facts, List<String> causes, List<String> nextSteps, String example) {
    public static final Advice NONE = new Advice(List.of(), List.of(), List.of(), "");
    /** RoCE, InfiniBand or iWARP. */
    public static final String LINK = "link";
    /** The program that printed a message, such as NCCL. */
    public static final String PROGRAM = "program";
    /** The call that failed, without "ibv_": reg_mr, modify_qp. */
    public static final String VERB = "verb";

    private static final Map<String, Card> CARDS =
            Card.load(Advice.class, "completions.advice", "events.advice", "calls.advice", "drivers.advice");

    public Advice {
        facts = List.copyOf(facts);
        causes = List.copyOf(causes);
        nextSteps = List.copyOf(nextSteps);
    }

    /** For a status such as "RETRY_EXC_ERR". */
    public static Advice completion(String status, Values known) {
        return on(Keys.WC_STATUS, Value.text(status), known);
    }

    /** For an event such as "QP_FATAL". */
    public static Advice asyncEvent(String event, Values known) {
        return on(Keys.ASYNC_EVENT, Value.text(event), known);
    }

    /** For a verb such as "modify_qp" and an errno such as "EINVAL". */
    public static Advice errno(String verb, String errno, Values known) {
        Values all = known.with(Keys.ERRNO, Value.text(errno));
        return on(Keys.ERRNO, Value.text(errno), all).and(on(VERB, Value.text(verb), all));
    }

    /** For the value of any field that has a {@link CodeTable}; nothing for another. */
    public static Advice on(String field, Value value, Values known) {
        CodeTable table = CodeTable.of(field).orElse(null);
        if (table == null) {
            return NONE;
        }
        var meaning = new Advice(table.explain(value).stream().toList(), List.of(), List.of(), "");
        CodeTable.Code code = table.find(value).orElse(null);
        Card card = code == null ? null : CARDS.getOrDefault(field + " " + code.name(), CARDS.get(field));
        return code == null || card == null ? meaning : meaning.and(of(card, known.with(field, code.value())));
    }

    public static Advice of(Card card, Values known) {
        return new Advice(
                card.texts("fact", known),
                card.texts("cause", known),
                card.texts("next", known),
                card.first("example", known).orElse(""));
    }

    /** The cards, for checking the data against the tables. */
    static List<Card> cards() {
        return List.copyOf(CARDS.values());
    }

    /** This, then what the other adds. */
    public Advice and(Advice other) {
        return new Advice(
                joined(facts, other.facts),
                joined(causes, other.causes),
                joined(nextSteps, other.nextSteps),
                example.isEmpty() ? other.example : example);
    }

    /** Only what is certain, and the example. */
    public Advice certain() {
        return new Advice(facts, List.of(), List.of(), example);
    }

    public Finding.Builder addTo(Finding.Builder finding) {
        facts.forEach(finding::fact);
        return finding.causes(causes).next(nextSteps).example(example);
    }

    private static List<String> joined(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }
}
