package dev.verbscope.app;

import dev.verbscope.app.cli.Subcommand;
import dev.verbscope.app.cli.Terminal;
import dev.verbscope.app.examples.Examples;
import dev.verbscope.app.wiring.FxWindow;
import dev.verbscope.backends.live.LiveHosts;
import dev.verbscope.model.base.SafeFiles;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Does the usual work once, so that the JVM learns what to put in the launcher's start-up cache. */
public final class Rehearsal {
    private static final long PATIENCE_MINUTES = 5;

    /** Long enough for the hot paths to be profiled, with a loss so that findings are made too. */
    private static final String TRANSFER = """
            setup: {a: {}, b: {}}
            ops:
              - {op: post_send, side: a, opcode: RDMA_WRITE, length: 4096}
              - {op: drop}
              - {op: repeat, times: 1000, ops: [{op: post_send, side: a, opcode: RDMA_WRITE, length: 51200}, {op: run}]}
            """;

    private static final String UNLABELLED =
            "0000000 0108 0000 0000 0000 a000 3b2d 0019 0000\n0000010" + " 0000".repeat(8) + "\n*\n0000100\n";

    private final Path scenario;
    private final Path log;
    private final Path capture;
    private final Path folder;

    Rehearsal(Path folder) {
        this.folder = folder;
        scenario = folder.resolve("scenario.yaml");
        log = folder.resolve("dmesg.txt");
        capture = folder.resolve("capture.pcap");
        SafeFiles.save(scenario, Examples.named("lost-packet").orElseThrow().text());
        var dump = new StringBuilder(
                "Got completion from peer 10.0.0.2<1> with error 12, opcode 0, len 0, vendor err 129\n");
        for (int offset = 0; offset < 256; offset += 16) {
            dump.append("[  1.000000] WQE: QP_HOST ROCE CTX WQE%08x: %016x %016x\n".formatted(offset, 8, offset));
        }
        SafeFiles.save(log, dump.toString());
        command("run", "--pcap", capture, scenario);
    }

    /** The arguments are "commands" or "window", and a folder for scratch files. */
    public static void main(String[] args) {
        // A rehearsal may run with nobody watching, and must not stay for ever.
        CompletableFuture.delayedExecutor(PATIENCE_MINUTES, TimeUnit.MINUTES)
                .execute(() -> Runtime.getRuntime().halt(1));
        var _ = Terminal.system();
        var rehearsal = new Rehearsal(Path.of(args[1]));
        if (args[0].equals("window")) {
            FxWindow.rehearse(List.of(rehearsal.log, rehearsal.capture, rehearsal.scenario), UNLABELLED);
        } else {
            rehearsal.commands();
        }
        System.exit(0);
    }

    void commands() {
        Path transfer = folder.resolve("transfer.yaml");
        Path recording = folder.resolve("run.vsr");
        SafeFiles.save(transfer, TRANSFER);
        Path listing = folder.resolve("rdma.txt");
        SafeFiles.save(listing, "link rxe0/1 lqpn 17 rqpn 17 type RC state RTS\n".repeat(2));
        Path device = folder.resolve("infiniband/rxe0");
        if (device.toFile().mkdirs()) {
            SafeFiles.save(device.resolve("node_guid"), "0000:00ff:fe00:0001");
        }
        command("--help");
        command("run", "--json", "--record", recording, scenario);
        command("run", "--pcap", capture, transfer);
        command("run", transfer);
        SafeFiles.save(transfer, Examples.named("incast").orElseThrow().text());
        command("run", transfer);
        command("explain", capture, log, recording);
        command("explain", "--json", capture, log);
        command("decode", log);
        command("decode", "--json", log);
        Path unlabelled = folder.resolve("hexdump.txt");
        SafeFiles.save(unlabelled, UNLABELLED);
        command("decode", unlabelled);
        command("diff", log, log);
        command("layouts");
        command("explain", listing);
        command("snapshot", "--json", "--sysfs", folder);
        command("snapshot", "--sysfs", folder);
        LiveHosts.rehearse();
    }

    private static void command(Object... words) {
        String[] args = Stream.of(words).map(String::valueOf).toArray(String[]::new);
        var silent = new Terminal(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err, false);
        if (Verbscope.run(silent, args) != Subcommand.DONE) {
            throw new IllegalStateException("the rehearsal failed at: " + String.join(" ", args));
        }
    }
}
