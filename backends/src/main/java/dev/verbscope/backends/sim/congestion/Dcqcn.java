package dev.verbscope.backends.sim.congestion;

import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.model.scenario.Node;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Values;

/**
 * DCQCN's reaction point (Zhu and others, SIGCOMM 2015). Its two timers are caught up with whenever it is used, which
 * gives the same rates and lets an idle run end.
 */
final class Dcqcn extends Context {
    /** The rounds of fast recovery: F in the paper. */
    private static final int FAST_ROUNDS = 5;

    /** Times are in nanoseconds. */
    record Tuning(
            double gain,
            long alphaPeriod,
            long increasePeriod,
            long increaseBytes,
            double additive,
            double hyper,
            double leastRate,
            long notificationGap) {
        static Tuning of(Node node) {
            return new Tuning(
                    positive(node, "g", 1.0 / 256),
                    (long) (1e3 * positive(node, "alpha_timer_us", 55)),
                    (long) (1e3 * positive(node, "increase_timer_us", 60)),
                    (long) (1024 * positive(node, "byte_counter_kib", 10_240)),
                    positive(node, "additive_mbps", 40) / 1e3,
                    positive(node, "hyper_mbps", 200) / 1e3,
                    positive(node, "min_rate_mbps", 100) / 1e3,
                    node.get("cnp_interval_us").scaled(1e3, 50_000));
        }

        private static double positive(Node node, String key, double otherwise) {
            Node given = node.get(key);
            double least = key.equals("g") ? 1e-6 : 1;
            if (given.present() && given.decimal().doubleValue() < least) {
                throw given.error(key + (key.equals("g") ? " must be above 0" : " must be at least 1"));
            }
            return given.present() ? given.decimal().doubleValue() : otherwise;
        }
    }

    private final Tuning tuning;
    private double current;
    private double target;
    private double alpha = 1;
    /** Both timers start with the first notification. */
    private long alphaAt = NEVER;

    private long increaseAt = NEVER;
    private long bytes;
    private int timerRounds;
    private int byteRounds;

    Dcqcn(double lineRate, Tuning tuning) {
        super(lineRate);
        this.tuning = tuning;
        current = target = lineRate;
    }

    @Override
    double rate() {
        return current;
    }

    @Override
    void notified() {
        catchUp();
        target = current;
        current = Math.max(Math.min(tuning.leastRate(), lineRate), current * (1 - alpha / 2));
        alpha = (1 - tuning.gain()) * alpha + tuning.gain();
        alphaAt = world.now() + tuning.alphaPeriod();
        increaseAt = world.now() + tuning.increasePeriod();
        bytes = 0;
        timerRounds = byteRounds = 0;
    }

    @Override
    void count(Packet packet) {
        catchUp();
        bytes += packet.payload;
        if (bytes >= tuning.increaseBytes() && increaseAt != NEVER) {
            bytes = 0;
            byteRounds++;
            increase();
        }
    }

    private void catchUp() {
        long now = world.now();
        if (alphaAt <= now) {
            long periods = (now - alphaAt) / tuning.alphaPeriod() + 1;
            alpha *= StrictMath.pow(1 - tuning.gain(), (double) periods);
            alphaAt += periods * tuning.alphaPeriod();
        }
        while (increaseAt <= now) {
            increaseAt += tuning.increasePeriod();
            timerRounds++;
            increase();
        }
    }

    private void increase() {
        int hyperRounds = Math.min(timerRounds, byteRounds) - FAST_ROUNDS;
        if (hyperRounds > 0) {
            target += hyperRounds * tuning.hyper();
        } else if (Math.max(timerRounds, byteRounds) > FAST_ROUNDS) {
            target += tuning.additive();
        }
        target = Math.min(target, lineRate);
        current = (current + target) / 2;
        if (current > lineRate * (1 - 1e-6)) {
            current = lineRate;
            increaseAt = NEVER;
        }
    }

    @Override
    Values.Builder gauges(Values.Builder gauges) {
        return super.gauges(gauges).put("dcqcn_alpha", Math.round(alpha * 1e6), Unit.PER_MILLION);
    }
}
