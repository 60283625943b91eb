package dev.verbscope.model.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Gives a parser one damaged input for each seed. It may read or refuse each, but not crash, hang or allocate out of
 * all proportion. {@code -Dfuzz.inputs=N} sets how many seeds, and {@code -Dfuzz.seed=N} the first.
 */
public final class Fuzz {
    private static final long MEBIBYTE = 1 << 20;
    private static final Duration HANG = Duration.ofMinutes(2);
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    public interface Trial {
        /** Makes an input and reads it. False, or an {@link InputException}, means that nothing was made of it. */
        boolean accepts(Mutator mutator) throws IOException;
    }

    private final Trial trial;
    private final long allowed;
    /** The first failure at each place in the code, so that one long run shows every fault. */
    private final Map<String, AssertionError> failures = new LinkedHashMap<>();

    private volatile long seed;
    private long accepted;
    private long heaviest;

    private Fuzz(Trial trial, long allowed) {
        this.trial = trial;
        this.allowed = allowed;
    }

    /** How many cases a seeded test tries: {@code quick}, unless a long run was asked for. */
    public static int inputs(int quick) {
        return Integer.getInteger("fuzz.inputs", quick);
    }

    /** {@code mebibytes} is the most that one input may allocate, on all threads and garbage included. */
    public static void run(String parser, int quick, int mebibytes, Trial trial) {
        var fuzz = new Fuzz(trial, mebibytes * MEBIBYTE);
        int inputs = inputs(quick);
        long first = Long.getLong("fuzz.seed", 0);
        fuzz.watch(Thread.ofPlatform().daemon().name("fuzz " + parser).start(() -> {
            LongStream.range(first, first + inputs).forEach(fuzz::attempt);
        }));
        System.out.printf(
                "%s: %,d inputs, %,d accepted, %d kinds of failure, at most %s allocated%n",
                parser, inputs, fuzz.accepted, fuzz.failures.size(), Quantities.bytes(fuzz.heaviest));
        if (!fuzz.failures.isEmpty()) {
            throw fuzz.failures.values().iterator().next();
        }
        if (inputs >= quick) {
            assertThat(fuzz.accepted)
                    .as("inputs that got past the first checks")
                    .isGreaterThan(inputs / 10);
        }
    }

    public static List<byte[]> files(List<Path> files) {
        var samples = new ArrayList<byte[]>();
        for (Path file : files) {
            try {
                samples.add(Files.readAllBytes(file));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return samples;
    }

    public static List<byte[]> texts(Stream<String> texts) {
        return texts.map(text -> text.getBytes(UTF_8)).toList();
    }

    private void watch(Thread worker) {
        try {
            for (long before = seed; !worker.join(HANG); before = seed) {
                if (seed == before) {
                    var hang = new AssertionError("-Dfuzz.seed=" + before + " hangs");
                    hang.setStackTrace(worker.getStackTrace());
                    throw hang;
                }
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private void attempt(long next) {
        seed = next;
        var mutator = new Mutator(next);
        try {
            long before = THREADS.getTotalThreadAllocatedBytes();
            accepted += accepts(mutator) ? 1 : 0;
            long allocated = THREADS.getTotalThreadAllocatedBytes() - before;
            if (allocated > heaviest) {
                // The first use of anything loads its classes and tables, so only a second reading counts.
                before = THREADS.getTotalThreadAllocatedBytes();
                accepts(new Mutator(next));
                allocated = THREADS.getTotalThreadAllocatedBytes() - before;
                heaviest = Math.max(heaviest, allocated);
                assertThat(allocated).as("bytes allocated").isLessThanOrEqualTo(allowed);
            }
        } catch (IOException | RuntimeException | Error e) {
            fail(e, mutator.latest());
        }
    }

    private boolean accepts(Mutator mutator) throws IOException {
        try {
            return trial.accepts(mutator);
        } catch (InputException refusal) {
            if (refusal.reason().isBlank() || root(refusal) instanceof VirtualMachineError) {
                throw refusal;
            }
            return false;
        }
    }

    private void fail(Throwable failure, byte[] input) {
        Throwable root = root(failure);
        String place = root.getClass().getName()
                + Arrays.stream(root.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("dev.verbscope"))
                        .limit(2)
                        .toList();
        failures.computeIfAbsent(place, _ -> {
            String said = "-Dfuzz.seed=" + seed + " fails: " + root + " at " + place;
            System.out.println(
                    Words.printable(said + "\n" + new String(input, 0, Math.min(input.length, 2000), UTF_8)));
            return new AssertionError(said, failure);
        });
    }

    private static Throwable root(Throwable failure) {
        return failure.getCause() == null ? failure : root(failure.getCause());
    }
}
