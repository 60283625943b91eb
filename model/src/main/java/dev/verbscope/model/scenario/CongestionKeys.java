package dev.verbscope.model.scenario;

import static dev.verbscope.model.scenario.Key.Type.FLAG;
import static dev.verbscope.model.scenario.Key.decimal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The keys of the switch and of congestion control. */
final class CongestionKeys {
    static final List<String> ALGORITHMS = List.of("DCQCN", "LDCP", "HC3", "DIP");
    static final List<String> CHOICES = List.of("DCQCN", "LDCP", "HC3", "DIP", "none");

    private static final long KIB = 1 << 20;
    private static final long MICROSECONDS = 1_000_000;
    private static final long MEGABITS = 100_000_000;

    private CongestionKeys() {}

    static Map<String, List<Key>> sections() {
        var sections = new LinkedHashMap<String, List<Key>>();
        sections.put(
                "switch",
                List.of(
                        decimal(
                                "queue_kib",
                                KIB,
                                "What may wait for one port before packets are dropped; 4096 by default. PFC drops none."),
                        decimal("ecn_min_kib", KIB, "The queue above which packets may be marked; 5 by default."),
                        decimal("ecn_max_kib", KIB, "The queue above which all are marked; 200 by default."),
                        decimal("ecn_probability", 1, "The chance of a mark just below ecn_max_kib; 0.01 by default."),
                        Key.of("pfc", FLAG, "Whether the switch pauses a sender, and so never drops; off by default."),
                        decimal(
                                "pfc_pause_kib",
                                KIB,
                                "How much of one sender's the switch holds before it pauses it; 96 by default.")));
        sections.put(
                "dcqcn",
                List.of(
                        decimal("g", 1, "The gain of alpha, the estimate of congestion; 1/256 by default."),
                        decimal(
                                "alpha_timer_us",
                                MICROSECONDS,
                                "Alpha decays after this long with no CNP; 55 by default."),
                        decimal(
                                "cnp_interval_us",
                                MICROSECONDS,
                                "A receiver sends at most one CNP in this time; 50 by default."),
                        decimal(
                                "increase_timer_us",
                                MICROSECONDS,
                                "The rate rises after this long with no CNP; 60 by default."),
                        decimal("byte_counter_kib", KIB, "It also rises after this much is sent; 10240 by default."),
                        decimal(
                                "additive_mbps",
                                MEGABITS,
                                "The step after five rounds of fast recovery; 40 by default."),
                        decimal(
                                "hyper_mbps",
                                MEGABITS,
                                "The step after five rounds of both timer and bytes; 200 by default."),
                        decimal("min_rate_mbps", MEGABITS, "The rate is never cut below this; 100 by default.")));
        return sections;
    }
}
