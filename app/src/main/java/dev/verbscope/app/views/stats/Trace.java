package dev.verbscope.app.views.stats;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Sample;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.counters.Counters;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.DoubleStream;

/** One object's values of one metric, at each of its samples. NaN is a value that is not known, and breaks the line. */
final class Trace {
    private static final int MOST_RATES = 160;

    private final ObjectId object;
    private final List<Sample> samples;
    private final Unit unit;
    private final double[] levels;
    private final double[] rates;
    private final double highestLevel;
    private final double highestRate;

    Trace(Metric metric, ObjectId object, List<Sample> samples) {
        this.object = object;
        this.samples = samples;
        levels = new double[samples.size()];
        Value last = null;
        int scale = metric.scale();
        for (int i = 0; i < levels.length; i++) {
            Value value = (metric.counter()
                            ? samples.get(i).counters()
                            : samples.get(i).gauges())
                    .get(metric.name());
            OptionalLong number = value == null ? OptionalLong.empty() : value.asLong();
            levels[i] = number.isPresent() ? scale * unsigned(number.getAsLong()) : Double.NaN;
            last = number.isPresent() ? value : last;
        }
        unit = metric.unit(last);
        rates = metric.counter() ? rates(metric.name(), samples) : levels;
        highestLevel = known(levels).max().orElse(0);
        highestRate = known(rates).max().orElse(0);
    }

    private static double unsigned(long value) {
        return value >= 0 ? (double) value : 2.0 * (double) (value >>> 1);
    }

    /** The rate over the interval that ends at each sample. Samples close in time share one, lest single packets spike. */
    private static double[] rates(String name, List<Sample> samples) {
        var rates = new double[samples.size()];
        Arrays.fill(rates, Double.NaN);
        int from = 0;
        while (from < samples.size() && samples.get(from).time() == Event.NO_TIME) {
            from++;
        }
        long least = from < samples.size()
                ? (samples.getLast().time() - samples.get(from).time()) / MOST_RATES
                : 0;
        boolean opening = true;
        for (int to = from; to < samples.size(); to++) {
            boolean last = to == samples.size() - 1;
            // Of the samples of one instant, only the last has all that was counted in it.
            if (!last && samples.get(to + 1).time() == samples.get(to).time()) {
                continue;
            }
            if (opening) {
                opening = false;
                from = to;
            } else if (last || samples.get(to).time() - samples.get(from).time() >= least) {
                double rate =
                        Counters.rate(name, samples.get(from), samples.get(to)).orElse(Double.NaN);
                Arrays.fill(rates, from + 1, to + 1, rate);
                from = to;
            }
        }
        return rates;
    }

    ObjectId object() {
        return object;
    }

    List<Sample> samples() {
        return samples;
    }

    Unit unit() {
        return unit;
    }

    /** A counter's rate if that is asked for; otherwise its total, or a gauge's level. */
    double value(int sample, boolean rate) {
        return (rate ? rates : levels)[sample];
    }

    double highest(boolean rate) {
        return rate ? highestRate : highestLevel;
    }

    boolean moves() {
        return known(levels).min().orElse(0) < highest(false);
    }

    private static DoubleStream known(double[] values) {
        return Arrays.stream(values).filter(value -> !Double.isNaN(value));
    }
}
