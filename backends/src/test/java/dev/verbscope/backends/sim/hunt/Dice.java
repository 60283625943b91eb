package dev.verbscope.backends.sim.hunt;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;

/** The chance behind one random scenario, and the traits that all its choices follow. */
final class Dice {
    static final List<String> SIDES = List.of("a", "b");
    static final List<String> REMOTE = List.of("REMOTE_WRITE", "REMOTE_READ", "REMOTE_ATOMIC");
    static final int REGION = 1 << 17;

    /** What a scenario dwells on, so that rare corners come up often enough. */
    enum Focus {
        NONE,
        FETCHES,
        STATES,
        WINDOWS,
        MISMATCH,
        UNRELIABLE
    }

    final Random random;
    final Focus focus;
    final String type;
    final boolean timers;
    final boolean windows;
    final int mtu;
    final Set<String> withSrq = new HashSet<>();
    /** How often a choice is a wrong one. */
    final double mistakes;

    Dice(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        focus = pick(Focus.values());
        type = focus == Focus.UNRELIABLE
                ? pick("UC", "UC", "UD")
                : focus == Focus.FETCHES ? "RC" : pick("RC", "RC", "RC", "RC", "RC", "RC", "RC", "UC", "UC", "UD");
        mistakes = focus == Focus.FETCHES ? 0 : pick(0.0, 0.0, 0.01, 0.03, 0.08);
        timers = type.equals("RC") && chance(0.15);
        windows = !type.equals("UD") && (focus == Focus.WINDOWS || chance(0.1));
        mtu = pick(256, 256, 512, 1024, 1024, 4096);
    }

    List<String> some(List<String> names) {
        return names.stream().filter(_ -> chance(0.5)).toList();
    }

    boolean misfit() {
        return focus == Focus.MISMATCH && chance(0.35);
    }

    boolean wrong() {
        return chance(mistakes);
    }

    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    @SafeVarargs
    final <T> T pick(T... options) {
        return options[random.nextInt(options.length)];
    }

    static String other(String side) {
        return side.equals("a") ? "b" : "a";
    }

    static Map<String, Object> map(Object... keysAndValues) {
        var map = new LinkedHashMap<String, Object>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            map.put((String) keysAndValues[i], keysAndValues[i + 1]);
        }
        return map;
    }
}
