package dev.verbscope.backends.live.trace;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.live.libc.Failure;
import dev.verbscope.backends.live.watch.Feed;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Traces every modify_qp on this machine, for as long as it is open. One thread at a time may use it. */
public final class Tracer implements AutoCloseable {
    /** The first serves the kernel's own callers too, but is static, so a compiler may have inlined it. */
    private static final List<String> FUNCTIONS = List.of("_ib_modify_qp", "ib_modify_qp_with_udata");

    /** Reading stops here until the next turn, so that a flood of calls cannot starve the refreshes. */
    private static final int MOST_READS = 4096;

    private final ObjectId host;
    private final Feed feed;
    private final Probes probes;
    private final TraceLines lines = new TraceLines();
    private final TracedQps qps;
    private final MemorySegment buffer = Arena.ofAuto().allocate(1 << 13);

    private Tracer(ObjectId host, Feed feed, Probes probes) {
        this.host = host;
        this.feed = feed;
        this.probes = probes;
        qps = new TracedQps(host, feed);
    }

    /** Throws {@link InputException} naming the rights or the kernel feature that is missing. */
    public static Tracer start(ObjectId host, Feed feed) {
        Path tracefs = Probes.findTracefs();
        String arguments = Fetches.arguments();
        Probes probes = null;
        try {
            probes = new Probes(tracefs);
            String function = defineEntry(probes, arguments);
            // The call sleeps, so many may be under way at once.
            probes.define("r512", "leave", function + " result=$retval:u32");
            probes.define("p", "check", "ib_modify_qp_is_ok from=$arg1:u32");
            probes.enable();
            return new Tracer(host, feed, probes);
        } catch (IOException e) {
            if (probes != null) {
                probes.close();
            }
            throw new InputException(
                    "",
                    0,
                    "the kernel refused a kprobe (" + InputException.of("", e).reason()
                            + "); it may be locked down, and " + tracefs.resolve("error_log") + " may say more",
                    e);
        }
    }

    private static String defineEntry(Probes probes, String arguments) throws IOException {
        for (int i = 0; ; i++) {
            try {
                probes.define("p", "enter", FUNCTIONS.get(i) + " " + arguments);
                return FUNCTIONS.get(i);
            } catch (IOException e) {
                if (i == FUNCTIONS.size() - 1) {
                    throw e;
                }
            }
        }
    }

    /** Tells the calls that have ended since the last time, and returns their QPs. */
    public Set<ObjectId> drain() {
        var touched = new HashSet<ObjectId>();
        try {
            for (int reads = 0, length; reads < MOST_READS && (length = probes.read(buffer)) > 0; reads++) {
                for (Call call :
                        lines.accept(new String(buffer.asSlice(0, length).toArray(JAVA_BYTE), UTF_8))) {
                    qps.tell(call);
                    touched.add(call.qp(host));
                }
            }
        } catch (Failure e) {
            throw new InputException("the trace cannot be read: " + e.getMessage());
        }
        if (lines.takeLoss()) {
            String reason = "calls came faster than they could be read";
            feed.history()
                    .tell(
                            host,
                            Event.of(EventKind.GAP, "The trace missed some calls: " + reason)
                                    .subject(host)
                                    .severity(Severity.WARNING)
                                    .field(Keys.REASON, Value.text(reason)),
                            List.of(),
                            feed.now());
        }
        return touched;
    }

    /** Brings a look that was taken since the last {@link #drain} into line with the trace. */
    public void addTo(Inventory look) {
        Set<ObjectId> busy = drain();
        lines.underWay(System.nanoTime()).forEach(call -> busy.add(call.qp(host)));
        qps.addTo(look, busy);
    }

    @Override
    public void close() {
        probes.close();
    }
}
