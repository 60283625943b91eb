package dev.verbscope.model.diagnose;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Severity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * One thing that a user should know about a timeline. Every text is plain, and every list item a whole sentence.
 *
 * @param id the kind of finding, such as "wire.loss"; scripts rely on it, so it never changes
 * @param summary what happened, in one line
 * @param facts what is certain
 * @param fields those of a decoded structure that are set, by name, with their values as people read them
 * @param causes what is only likely, the likeliest first
 * @param example the name of a bundled scenario that reproduces it
 */
public record Finding(
        String id,
        Severity severity,
        String summary,
        List<String> facts,
        Map<String, String> fields,
        List<String> causes,
        List<String> nextSteps,
        List<Evidence> evidence,
        Optional<String> example) {
    public Finding {
        facts = List.copyOf(facts);
        fields = Collections.unmodifiableMap(new LinkedHashMap<>(fields));
        causes = List.copyOf(causes);
        nextSteps = List.copyOf(nextSteps);
        evidence = List.copyOf(evidence);
    }

    public static Builder of(String id, Severity severity, String summary) {
        return new Builder(id, severity, summary);
    }

    /** The facts, the fields and the likely causes, as one paragraph. */
    public String explanation() {
        var text = new StringJoiner(" ");
        facts.forEach(text::add);
        if (!fields.isEmpty()) {
            text.add(fields.entrySet().stream()
                    .map(field -> field.getKey() + " " + field.getValue())
                    .collect(Collectors.joining(", ", "It holds ", ".")));
        }
        if (!causes.isEmpty()) {
            text.add(causes.size() == 1 ? "Likely cause:" : "Likely causes, in order:");
        }
        for (int i = 0; i < causes.size(); i++) {
            text.add((causes.size() == 1 ? "" : "(" + (i + 1) + ") ") + causes.get(i));
        }
        return text.toString();
    }

    /** Collects a finding's parts, in the order to show them. */
    public static final class Builder {
        private final String id;
        private final Severity severity;
        private final String summary;
        private final List<String> facts = new ArrayList<>();
        private final Map<String, String> fields = new LinkedHashMap<>();
        private final List<String> causes = new ArrayList<>();
        private final List<String> nextSteps = new ArrayList<>();
        private final List<Evidence> evidence = new ArrayList<>();
        private Optional<String> example = Optional.empty();

        private Builder(String id, Severity severity, String summary) {
            this.id = id;
            this.severity = severity;
            this.summary = summary;
        }

        public Builder fact(String sentence) {
            facts.add(sentence);
            return this;
        }

        public Builder field(String name, String value) {
            fields.put(name, value);
            return this;
        }

        public Builder cause(String sentence) {
            causes.add(sentence);
            return this;
        }

        public Builder causes(List<String> sentences) {
            causes.addAll(sentences);
            return this;
        }

        public Builder next(String sentence) {
            nextSteps.add(sentence);
            return this;
        }

        public Builder next(List<String> sentences) {
            nextSteps.addAll(sentences);
            return this;
        }

        public Builder evidence(Event event) {
            return evidence(Evidence.of(event));
        }

        public Builder evidence(Evidence item) {
            evidence.add(item);
            return this;
        }

        public Builder evidence(List<Evidence> items) {
            evidence.addAll(items);
            return this;
        }

        /** An empty name means that there is none. */
        public Builder example(String name) {
            example = name.isEmpty() ? Optional.empty() : Optional.of(name);
            return this;
        }

        public Finding build() {
            return new Finding(id, severity, summary, facts, fields, causes, nextSteps, evidence, example);
        }
    }
}
