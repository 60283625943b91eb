package dev.verbscope.app.cli;

import dev.verbscope.backends.capture.dump.Texts;
import dev.verbscope.backends.capture.pcap.LossyLink;
import dev.verbscope.backends.live.netlink.RefreshBenchmark;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.btf.BtfWriter;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Checks;
import dev.verbscope.model.layout.Editor;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.timeline.condition.Condition;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How much longer each reader takes on ten times the input, in one warm process. Arguments pick rows by a word. */
public final class ScalingBench {
    private static final String FLUSH =
            "n:1:2 [0] NCCL WARN NET/IB : Got completion with error 5, opcode 1, len 0, vendor err %d\n";

    private static final String SEND = "{op: post_send, opcode: RDMA_WRITE, length: 64}";

    private interface Work {
        /** Makes an input of a size, and returns what reads it. */
        Callable<?> prepare(int size) throws Exception;
    }

    private final Path folder;
    private final List<String> wanted;

    private ScalingBench(Path folder, List<String> wanted) {
        this.folder = folder;
        this.wanted = wanted;
    }

    /** The first argument is an empty folder to work in. */
    public static void main(String[] args) throws Exception {
        var bench = new ScalingBench(Path.of(args[0]), List.of(args).subList(1, args.length));
        System.out.println("| Reader | Size | Time | Ten times that | Ratio |\n|---|---|---|---|---|");
        bench.dumps();
        bench.logs();
        bench.listings();
        bench.binary();
        bench.descriptions();
    }

    private void dumps() throws Exception {
        row("Dumps: named contexts", 500, n -> command(times(n, ScalingBench::context), "decode", "--json"));
        row("Dumps: guessed CQEs", 300, n -> command(times(n, i -> Texts.kernelRows("x ", cqes(1, i), 1)), "decode"));
        row(
                "Dumps: slots of one ring",
                3000,
                n -> command(Texts.kernelRows("", cqes(n, 0), 1), "decode", "--layout", "mlx5.cqe64"));
        row("Dumps: bytes on one line", 1_000_000, n -> command("a5".repeat(n), "explain"));
        row(
                "Dumps: numbers in a C array",
                100_000,
                n -> command("u8 a[] = {\n" + "0x01, 0xf2,\n".repeat(n / 2) + "};", "explain"));
        row(
                "Dumps: raw contexts on one line",
                300,
                n -> command(
                        "["
                                + times(
                                        n,
                                        i -> "{\"ifname\":\"hns_0\",\"lqpn\":" + i + ",\"data\":[" + "1,".repeat(255)
                                                + "0]},")
                                + "{}]",
                        "explain"));
        row(
                "Dumps: blank lines between rows",
                20_000,
                n -> command("00 11 22 33 44 55 66 77 88 99 aa bb cc dd ee ff\n\n".repeat(n), "explain"));
    }

    private void logs() throws Exception {
        row(
                "Logs: other lines",
                300_000,
                n -> command(times(n, i -> "[ 12.5] nvme nvme0: queue " + i + " reconnected\n"), "explain"));
        row("Logs: one message again", 10_000, n -> command(FLUSH.formatted(249).repeat(n), "explain"));
        row("Logs: different messages", 2000, n -> command(times(n, FLUSH::formatted), "explain"));
        row(
                "Logs: hosts",
                2000,
                n -> command(
                        times(n, i -> "Jan  2 10:00:01 n" + i + " kernel: " + FLUSH.formatted(i % 50)), "explain"));
        row("Logs: QPs with contexts", 1000, n -> command(times(n, ScalingBench::context), "explain"));
        row("Logs: contexts of one QP", 1000, n -> command(context(1).repeat(n), "explain"));
        row("Logs: bytes on one line", 2_000_000, n -> command("mlx5_0: a, {b ".repeat(n / 14), "explain"));
    }

    private void listings() throws Exception {
        row("Listings: QPs as text", 6000, n -> command(qps(n), "explain"));
        row(
                "Listings: QPs as JSON",
                6000,
                n -> command(
                        "["
                                + times(
                                        n,
                                        i ->
                                                "{\"ifname\":\"mlx5_0\",\"port\":1,\"lqpn\":%d,\"type\":\"RC\",\"state\":\"ERR\",\"pid\":%d,\"comm\":\"app\"},"
                                                        .formatted(i, i))
                                + "{}]",
                        "explain"));
        row("Listings: looks at 100 QPs", 50, n -> command(qps(100).repeat(n), "explain"));
        row(
                "Listings: devices with the same QP numbers",
                100,
                n -> command(times(n, i -> qps(20).replace("mlx5_0", "mlx5_" + i)), "explain"));
        row(
                "Listings: hosts",
                100,
                n -> command(
                        times(n, i -> "0: mlx5_0: node_type ca node_guid 0000:0000:0000:%04x\n".formatted(i) + qps(20)),
                        "explain"));
        row(
                "Listings: sysfs files",
                5000,
                n -> command(
                        times(
                                n,
                                i -> "/sys/class/infiniband/mlx5_%d/ports/1/hw_counters/c%d:%d\n"
                                        .formatted(i / 50, i % 50, i)),
                        "explain"));
    }

    private void binary() throws Exception {
        row("Captures: packets", 50_000, n -> capture(n, 16));
        row("Captures: connections, with losses", 3000, n -> capture(10 * n, n));
        row("Netlink: QPs", 10_000, RefreshBenchmark::firstLook);
        row("Netlink: QPs, too many for the processor's cache", 30_000, RefreshBenchmark::firstLook);
        row("BTF: types", 100_000, n -> btf(n, 1));
        row("BTF: members of one struct", 6000, n -> btf(0, n));
        row(
                "Recordings: writes",
                2000,
                n -> recording("ops: [{op: repeat, times: %d, ops: [%s, {op: run}]}]".formatted(n, SEND)));
        row(
                "Recordings: QPs",
                100,
                n -> recording("setup: {a: {qps: %d}}\nops: [{op: post_send, qp: all, opcode: RDMA_WRITE}, {op: run}]"
                        .formatted(n)));
    }

    private void descriptions() throws Exception {
        row(
                "Layouts: fields",
                2000,
                n -> layout(times(n, i -> "- {name: f%d, at: %d, when: f0 == 0}\n".formatted(i, 4 * i)), n));
        row(
                "Layouts: elements of an array",
                4000,
                n -> layout("- {name: a, count: %d}\n- {name: all, means: sum(a)}\n".formatted(n), n));
        row(
                "Layouts: values of an enum",
                4000,
                n -> layout("- {name: e, at: 0, enum: {" + times(n, i -> i + ": V" + i + ", ") + "}}\n", 1));
        row("Scenarios: operations", 5000, n -> scenario("ops:\n" + ("- " + SEND + "\n").repeat(n)));
        row(
                "Scenarios: operations on one line of JSON",
                10_000,
                n -> scenario("{\"ops\": [" + "{\"op\": \"run\"},".repeat(n) + "{\"op\": \"run\"}]}"));
        row(
                "Scenarios: operations on 1,000 QPs",
                2000,
                n -> scenario("setup: {a: {qps: 1000}}\nops:\n"
                        + "- {op: post_send, qp: all, opcode: RDMA_WRITE}\n".repeat(n)));
        row(
                "Scenarios: regions",
                2000,
                n -> scenario("setup:\n a:\n  mrs:\n" + times(n, i -> "  - {name: m" + i + ", length: 64}\n")));
        row("Scenarios: bytes on one line", 1_000_000, n -> scenario("ops: [{op: note, say: " + "a".repeat(n) + "}]"));
        row(
                "Conditions: terms, 1,000 times",
                14,
                n -> () -> IntStream.range(0, 1000)
                        .mapToObj(_ -> Condition.parse("step == 1 || ".repeat(n) + "nak"))
                        .toList());
    }

    private void row(String reader, int size, Work work) throws Exception {
        if (wanted.isEmpty() || wanted.stream().anyMatch(reader::contains)) {
            double small = millis(work.prepare(size), 12);
            double large = millis(work.prepare(10 * size), 6);
            // Again, now that the code is as well compiled as it was for the large input.
            small = Math.min(small, millis(work.prepare(size), 6));
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %,d | %.0f ms | %.0f ms | %.1f |%n",
                    reader,
                    size,
                    small,
                    large,
                    large / small);
        }
    }

    /** The least of some runs, or of fewer if they are slow. */
    private static double millis(Callable<?> work, int runs) throws Exception {
        System.gc();
        double least = Double.MAX_VALUE;
        double total = 0;
        for (int run = 0; run < runs && total < 3000; run++) {
            long start = System.nanoTime();
            work.call();
            double took = (double) (System.nanoTime() - start) / 1e6;
            least = Math.min(least, took);
            total += took;
        }
        return least;
    }

    private Callable<?> command(String input, String... words) throws IOException {
        return command(Files.writeString(folder.resolve("input"), input), words);
    }

    private static Callable<?> command(Path input, String... words) {
        String[] args =
                Stream.concat(Stream.of(words), Stream.of(input.toString())).toArray(String[]::new);
        return () -> {
            var terminal =
                    new Terminal(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err, false);
            if (Cli.run(terminal, null, args) != Subcommand.DONE) {
                throw new IllegalStateException(List.of(args) + " failed");
            }
            return terminal;
        };
    }

    private Callable<?> capture(int packets, int connections) throws IOException {
        Path file = folder.resolve("input");
        LossyLink.main(new String[] {file.toString(), "" + packets, "" + connections, "0.05"});
        return command(file, "explain");
    }

    private Callable<?> btf(int types, int members) throws IOException {
        BtfWriter btf = BtfWriter.kernel();
        IntStream.range(0, types).forEach(i -> btf.add("t" + i, 8 << 24, 1));
        btf.add("qp", 4 << 24 | members, 4 * members);
        IntStream.range(0, members).forEach(i -> btf.add("m" + i, 1, 32 * i));
        Path file = Files.write(folder.resolve("vmlinux"), btf.bytes());
        return command(
                Files.write(folder.resolve("input"), new byte[4 * members]),
                "decode",
                "--binary",
                "--btf",
                file.toString(),
                "--type",
                "qp");
    }

    private Callable<?> recording(String scenario) throws Exception {
        Path file = folder.resolve("run.vsr");
        command(scenario, "run", "--record", file.toString()).call();
        return command(file, "export", "--as", "events");
    }

    private Callable<?> layout(String fields, int words) throws IOException {
        Files.writeString(folder.resolve("big.yaml"), "size: " + 4 * words + "\nfields:\n" + fields);
        return () ->
                Checks.of(new Catalog(folder).get("big").decode(Bytes.ofHex("00000000" + "01".repeat(4 * words - 4))));
    }

    private static Callable<?> scenario(String text) {
        return () -> Scenario.parse(text);
    }

    private static String times(int count, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining());
    }

    private static String qps(int count) {
        return times(
                count,
                i -> "link mlx5_0/1 lqpn %d rqpn %d type RC state RTS rq-psn 1 sq-psn 1 pdn 3 pid 77 comm app\n"
                        .formatted(100 + i, 100 + (i ^ 1)));
    }

    private static String context(int qp) {
        Bytes bytes = Editor.encode(Catalog.builtIn("irdma.qpc.roce.gen3"), Map.of("qpcompctx", "" + (4096L * qp + 1)));
        return Texts.kernelRows("[ 12.5] WQE: QP_HOST ROCE CTX WQE", bytes.toArray(), 8);
    }

    private static byte[] cqes(int count, int first) {
        var ring = ByteBuffer.allocate(64 * count);
        IntStream.range(0, count)
                .forEach(i -> ring.putInt(64 * i + 56, 0x0a00_0123).putShort(64 * i + 60, (short) (first + i)));
        return ring.array();
    }
}
