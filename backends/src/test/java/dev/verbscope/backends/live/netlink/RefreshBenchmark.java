package dev.verbscope.backends.live.netlink;

import dev.verbscope.backends.capture.inventory.HostHistory;
import dev.verbscope.backends.live.libc.Libc;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/** The CPU time of a refresh of 10,000 connected QPs, from replayed netlink bytes into the timeline. */
public final class RefreshBenchmark {
    private static final int QPS = 10_000;
    /** As many as fit the kernel's 32 KiB. */
    private static final int ENTRIES_IN_A_PART = 380;

    private static final ScriptedKernel.Request LIST =
            new ScriptedKernel.Request(Nldev.CMD_RES_QP_GET, true, Map.of(Nldev.DEV_INDEX, 0));

    private RefreshBenchmark() {}

    public static void main(String[] args) throws IOException {
        for (int moving : List.of(0, QPS / 10, QPS)) {
            var kernel = new ModelKernel("mlx5_0");
            List<List<byte[]>> replies = List.of(replies(kernel, QPS, moving, 1), replies(kernel, QPS, moving, 2));
            var reader = new NetlinkReader(kernel, _ -> Optional.of("app"));
            var history = new HostHistory(new Journal(new Source("", Origin.LIVE, "")));
            var nanos = new long[300];
            long processStart = 0;
            for (int round = -100; round < nanos.length; round++) {
                kernel.fixed.put(LIST, replies.get(round & 1));
                processStart = round == 0 ? processNanos() : processStart;
                long start = Libc.threadCpuNanos();
                history.update(kernel.look(reader), round);
                nanos[Math.max(round, 0)] = Libc.threadCpuNanos() - start;
            }
            double whole = (double) (processNanos() - processStart) / nanos.length;
            Arrays.sort(nanos);
            System.out.printf(
                    Locale.ROOT,
                    "%,6d of %,d QPs moving: median %.2f ms; mean %.2f ms with garbage collection%n",
                    moving,
                    QPS,
                    (double) nanos[nanos.length / 2] / 1e6,
                    whole / 1e6);
        }
    }

    private static long processNanos() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }

    /** The first look at a device with so many QPs, into a timeline. */
    public static Callable<Long> firstLook(int qps) {
        var kernel = new ModelKernel("mlx5_0");
        kernel.fixed.put(LIST, replies(kernel, qps, 0, 0));
        return () -> {
            var journal = new Journal(new Source("", Origin.LIVE, ""));
            new HostHistory(journal).update(kernel.look(new NetlinkReader(kernel, _ -> Optional.of("app"))), 0);
            return journal.end();
        };
    }

    private static List<byte[]> replies(ModelKernel kernel, int qps, int moving, int psn) {
        // A device that counts no QPs is not asked for its list.
        IntStream.range(0, qps).forEach(i -> kernel.qps.put(100 + i, ModelKernel.qp(100 + i, 0, 0)));
        var replies = new ArrayList<byte[]>();
        for (int first = 0; first < qps; first += ENTRIES_IN_A_PART) {
            var table = new Message();
            for (int i = first; i < Math.min(qps, first + ENTRIES_IN_A_PART); i++) {
                table.nest(
                        Nldev.RES_QP_ENTRY,
                        ModelKernel.qp(100 + i, 100 + (i ^ 1), moving > 0 && i % (qps / moving) == 0 ? psn : 0));
            }
            replies.add(kernel.handle().nest(Nldev.RES_QP, table).of(0x140a, 0));
        }
        replies.add(Message.status(Netlink.NLMSG_DONE, 0));
        return replies;
    }
}
