package dev.verbscope.app.workbench.help;

import dev.verbscope.model.timeline.counters.Counters;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.WcStatus;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What RDMA's words mean. The terms are in glossary.tsv; states, statuses and counters are explained where they are defined. */
public final class Glossary {
    private static final Pattern WORD = Pattern.compile("[A-Za-z][\\w.-]*\\w|[A-Za-z]");
    private static final Map<String, Entry> ENTRIES = read();

    /** {@code term} is its usual spelling. */
    public record Entry(String term, String meaning) {}

    private Glossary() {}

    private static Map<String, Entry> read() {
        var entries = new LinkedHashMap<String, Entry>();
        try (InputStream in = Objects.requireNonNull(Glossary.class.getResourceAsStream("glossary.tsv"))) {
            new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().forEach(line -> {
                String[] parts = line.split("\t", 2);
                String[] spellings = parts[0].split(", ", -1);
                for (String spelling : spellings) {
                    entries.put(key(spelling), new Entry(spellings[0], parts[1]));
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (QpState state : QpState.values()) {
            entries.putIfAbsent(key(state.name()), new Entry(state.name(), "A QP state. " + state.meaning()));
        }
        for (WcStatus status : WcStatus.values()) {
            entries.putIfAbsent(
                    key(status.name()),
                    new Entry(status.name(), "Completion status " + status.code() + ": " + status.meaning() + "."));
        }
        return entries;
    }

    private static String key(String word) {
        return word.toLowerCase(Locale.ROOT);
    }

    public static List<Entry> all() {
        return ENTRIES.values().stream()
                .distinct()
                .sorted(Comparator.comparing(Entry::term, String.CASE_INSENSITIVE_ORDER))
                .toList();
    }

    /** A word in any letter case, in the singular or plural, with or without verbs' prefix. */
    public static Optional<Entry> find(String word) {
        String bare = key(word).replaceFirst("^(ibv_(wc|wr|qps|qpt|qp)_|rc_|uc_|ud_)", "");
        return Stream.of(
                        key(word),
                        bare,
                        bare.replaceFirst("s$", ""),
                        bare.replaceFirst("_(first|middle|last|only).*", ""))
                .flatMap(spelling -> Stream.ofNullable(ENTRIES.get(spelling)))
                .findFirst()
                .or(() -> Counters.meaning(word).map(counter -> new Entry(word, counter.meaning())));
    }

    /** The terms in a text, nearest to one of its characters first. */
    public static List<Entry> in(String text, int near) {
        return WORD.matcher(text)
                .results()
                .sorted(Comparator.comparingInt(word -> Math.max(0, Math.max(word.start() - near, near - word.end()))))
                .flatMap(word -> find(word.group()).stream())
                .distinct()
                .toList();
    }
}
