package dev.verbscope.backends.capture.tool;

import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.timeline.counters.Counters;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a bare list of counters, a name and a number on each line, that does not say whose they are. */
final class CounterLines implements LineReader {
    private static final Pattern LINE = Pattern.compile("(?:\\S*/)?([A-Za-z]\\w*+)\\s*+[:=]?\\s*+(\\d{1,20})");
    static final int LEAST_KNOWN = 3;
    private static final int MOST = 1000;

    private final Rounds rounds;
    private final Map<String, String> run = new LinkedHashMap<>();
    private int strays;

    CounterLines(Rounds rounds) {
        this.rounds = rounds;
    }

    @Override
    public boolean accept(String line) {
        Matcher counter = LINE.matcher(line);
        if (!counter.matches()) {
            return false;
        }
        if (run.containsKey(counter.group(1)) || run.size() == MOST) {
            end();
        }
        run.put(counter.group(1), counter.group(2));
        return true;
    }

    @Override
    public void end() {
        if (run.isEmpty()) {
            return;
        }
        List<String> known = run.keySet().stream()
                .filter(name -> Counters.meaning(name).isPresent())
                .toList();
        if (known.size() >= LEAST_KNOWN) {
            ObjectId device = rounds.device("unnamed device");
            rounds.begin(known.getFirst(), device);
            Values.Builder counters = Values.builder();
            run.keySet().stream()
                    .filter(SysfsFacts::isCounter)
                    .forEach(name -> counters.put(name, Facts.counter(name, run.getOrDefault(name, ""))));
            rounds.inventory().count(device, counters.build());
        } else {
            strays += run.size();
        }
        run.clear();
    }

    /** How many accepted lines turned out not to be counters after all. */
    int strays() {
        return strays;
    }
}
