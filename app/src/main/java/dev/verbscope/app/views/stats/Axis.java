package dev.verbscope.app.views.stats;

import dev.verbscope.app.workbench.session.Clock;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Sample;
import dev.verbscope.model.timeline.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

/** The horizontal axis of a plot, in time or in steps. A share runs from 0 at its left to 1 at its right. */
record Axis(Plot plot, boolean timed) {
    private static final long MILLISECOND = 1_000_000;

    record Tick(double share, String label) {}

    Axis {
        timed = timed && plot.timed();
    }

    double share(long index, long time) {
        return (double) ((timed ? time : index) - start()) / span();
    }

    /** The position at a share of the axis: exact on steps, and in time as near as the samples tell. */
    long indexAt(double share) {
        double place = (double) start() + Math.clamp(share, 0, 1) * span();
        if (!timed) {
            return Math.round(place);
        }
        List<Sample> samples = plot.axis();
        for (int i = 1; i < samples.size(); i++) {
            Sample before = samples.get(i - 1);
            Sample after = samples.get(i);
            if ((double) after.time() > place) {
                double part = (place - (double) before.time()) / (double) (after.time() - before.time());
                return before.index() + (long) (part * (double) (after.index() - before.index()));
            }
        }
        return samples.getLast().index();
    }

    List<Tick> ticks(int most) {
        Source source = plot.query().timeline().source();
        boolean dated = timed && Clock.tellsTimeOfDay(source) && span() / Math.max(1, most) >= MILLISECOND;
        // A time of day takes more room.
        long step = Math.max(1, (long) round(span() / Math.max(1, dated ? most * 2 / 3 : most)));

        // People count steps from 1.
        long shift = dated ? source.epochNanos() : timed ? 0 : 1;
        var ticks = new ArrayList<Tick>();
        long first = Math.ceilDiv(start() + shift, step) * step;
        for (long at = first; (double) (at - shift - start()) <= span(); at += step) {
            String label = !timed
                    ? Quantities.grouped(at)
                    : dated
                            ? Clock.timeOfDay(at).replaceFirst("\\.000$", "")
                            : at > first && at / step > 1000
                                    ? "+" + Quantities.duration(at - first)
                                    : Quantities.duration(at);
            ticks.add(new Tick((double) (at - shift - start()) / span(), label));
        }
        return ticks;
    }

    /** The least of 1, 2 and 5 times a power of ten that is no less than a positive value. */
    static double round(double value) {
        double power = Math.pow(10, Math.floor(Math.log10(value)));
        return DoubleStream.of(1, 2, 5, 10)
                .map(each -> each * power)
                .filter(each -> each >= value)
                .findFirst()
                .orElse(value);
    }

    private long start() {
        return timed ? plot.axis().getFirst().time() : plot.query().from();
    }

    private double span() {
        return (double)
                Math.max(1, (timed ? plot.axis().getLast().time() : plot.query().to() - 1) - start());
    }
}
