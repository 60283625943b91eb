package dev.verbscope.model.timeline.counters;

import dev.verbscope.model.timeline.Severity;

/**
 * What a counter of a known name counts.
 *
 * @param unit a plural noun, such as "packets" or "bytes"
 * @param scale how many of the unit one step of the counter stands for: 4 for {@code port_xmit_data}
 * @param severity how much it matters that the counter rises; {@link Severity#INFO} for healthy traffic
 * @param meaning one sentence
 */
public record CounterMeaning(String name, String unit, int scale, Severity severity, String meaning) {
    public boolean countsBytes() {
        return unit.equals("bytes");
    }
}
