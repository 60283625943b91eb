package dev.verbscope.model.diagnose.wire;

/** All the rules about packets. */
public final class WireRules {
    private WireRules() {}

    public static void check(Traffic traffic) {
        new RefusalRules(traffic).check();
        new LossRules(traffic).check();
        if (traffic.capture) {
            new CaptureRules(traffic).check();
        }
    }
}
