package dev.verbscope.backends.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.base.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import tools.jackson.databind.JsonNode;

/** What RC and UD promise, under random loss, duplication, corruption and reordering. */
class TransportPropertiesTest {
    private static final int STRIDE = 8192;
    private static final int MESSAGES = 24;
    private static final int COUNTER = 4 * MESSAGES * STRIDE;

    /** rxe can complete a read or an atomic wrongly after reordering, as its quirks say, so it gets none here. */
    @Property(tries = 40, seed = "1")
    void rxeDeliversSendsAndWritesOnceAndInOrder(@ForAll long seed) {
        check("rxe", seed, false);
    }

    @Property(tries = 80, seed = "2")
    void theTextbookDoesEveryRequestOnceAndInOrder(@ForAll long seed) {
        check("spec", seed, true);
    }

    @Property(tries = 30, seed = "3")
    void irdmaDoesEveryRequestOnceAndInOrder(@ForAll long seed) {
        check("irdma", seed, true);
    }

    @Property(tries = 20, seed = "4")
    void evenWhenRetriesRunOutEverySignaledRequestCompletesOnceAndInOrder(@ForAll long seed) {
        for (String engine : List.of("spec", "rxe")) {
            Finished played = Finished.on(engine, """
                    setup: {link: {loss: 0.3, reorder: 0.2, seed: %d}, a: {attrs: {retry_cnt: 1}}}
                    ops: [{op: repeat, times: 20, ops: [{op: post_send, opcode: RDMA_WRITE, length: 3000}]}, {op: run}]
                    """.formatted(seed & 0xffff));
            assertThat(played.column("/completions/a.send_cq", "wr_id"))
                    .isEqualTo(IntStream.rangeClosed(1, 20)
                            .mapToObj(String::valueOf)
                            .toList());
            assertThat(String.join(" ", played.column("/completions/a.send_cq", "status")) + " ")
                    .matches("(SUCCESS )*(RETRY_EXC_ERR (WR_FLUSH_ERR )*)?");
        }
    }

    @Property(tries = 10, seed = "5")
    void aDatagramArrivesWholeOrNotAtAllAndItsSenderCannotTell(@ForAll long seed) {
        var ops = new StringBuilder("{op: repeat, times: 30, ops: [{op: post_recv, length: 1000}]}");
        for (int i = 1; i <= MESSAGES; i++) {
            ops.append(", {op: post_send, opcode: SEND_WITH_IMM, imm: %d, length: %d}".formatted(i, 10 * i));
        }
        for (String engine : List.of("spec", "rxe", "irdma", "efa")) {
            Finished played = Finished.on(
                    engine,
                    "{setup: {qp_type: UD, link: {loss: 0.2, corrupt: 0.1, reorder: 0.3, seed: %d}}, ops: [%s, {op: run}]}"
                            .formatted(seed & 0xffff, ops));
            List<String> arrived = played.column("/completions/b.recv_cq", "imm");
            assertThat(played.statuses("a.send_cq")).hasSize(MESSAGES).containsOnly("SUCCESS");
            assertThat(arrived)
                    .doesNotHaveDuplicates()
                    .hasSize(Collections.frequency(played.column("/packets", "fate"), "delivered"));
            assertThat(played.column("/completions/b.recv_cq", "byte_len"))
                    .isEqualTo(arrived.stream()
                            .map(imm -> String.valueOf(40 + 10 * Integer.parseInt(imm)))
                            .toList());
        }
    }

    private static void check(String engine, long seed, boolean fetches) {
        var random = new Random(seed);
        var ops = new StringBuilder("  - {op: store, mr: b0, offset: " + COUNTER + ", hex: '0000000000000000'}\n");
        var signaled = new ArrayList<String>();
        var received = new ArrayList<String>();
        var opcodes = new ArrayList<String>();
        var lengths = new ArrayList<Integer>();
        List<String> choices =
                List.of("SEND", "RDMA_WRITE", "RDMA_WRITE_WITH_IMM", "RDMA_READ", "ATOMIC_FETCH_AND_ADD");
        for (int i = 0; i < MESSAGES; i++) {
            String opcode = choices.get(random.nextInt(fetches ? 5 : 3));
            boolean atomic = opcode.startsWith("ATOMIC");
            int length = atomic ? 8 : random.nextInt(4) == 0 ? 256 * random.nextInt(3) : random.nextInt(STRIDE);
            boolean signals = random.nextInt(4) > 0;
            opcodes.add(opcode);
            lengths.add(length);
            if (opcode.equals("SEND") || opcode.endsWith("IMM")) {
                received.add(i + " " + length);
                ops.append("  - {op: post_recv, wr_id: %d, offset: %d, length: %d}\n".formatted(i, i * STRIDE, STRIDE));
            }
            if (signals) {
                signaled.add(i + " SUCCESS");
            }
            ops.append(
                    "  - {op: post_send, wr_id: %d, opcode: %s, flags: [%s], offset: %d, length: %d, remote: {offset: %d}}\n"
                            .formatted(
                                    i,
                                    opcode,
                                    signals ? "SIGNALED" : "",
                                    i * STRIDE,
                                    length,
                                    atomic ? COUNTER : i * STRIDE));
            ops.append(random.nextInt(3) == 0 ? "  - {op: run, for_us: " + random.nextInt(20) + "}\n" : "");
        }
        String setup =
                "setup:\n  link: {loss: %s, duplicate: %s, corrupt: 0.002, reorder: %s, seed: %d}\n  a: {attrs: {path_mtu: 256, sq_psn: %d, retry_cnt: 7}}\nops:\n"
                        .formatted(
                                random.nextInt(4) / 100.0,
                                random.nextInt(10) / 100.0,
                                random.nextInt(10) / 100.0,
                                random.nextInt(1000),
                                0xff_ffff - random.nextInt(300));
        Finished played = Finished.on(engine, setup + ops + "  - {op: run}\n");

        JsonNode completions = played.observed().get("completions");
        assertThat(completions
                        .get("a.send_cq")
                        .valueStream()
                        .map(wc -> wc.get("wr_id") + " " + wc.get("status").asString()))
                .isEqualTo(signaled);
        assertThat(completions.get("b.recv_cq").valueStream().map(wc -> wc.get("wr_id") + " " + wc.get("byte_len")))
                .isEqualTo(received);
        Bytes a = played.named(Long.MAX_VALUE, "a0").memory();
        Bytes b = played.named(Long.MAX_VALUE, "b0").memory();
        int atomics = 0;
        for (int i = 0; i < MESSAGES; i++) {
            if (opcodes.get(i).startsWith("ATOMIC")) {
                assertThat(a.toArray(i * STRIDE, 8)).containsExactly(atomics++, 0, 0, 0, 0, 0, 0, 0);
            } else {
                // Each side's pattern starts elsewhere, so equal bytes have been moved.
                assertThat(a.slice(i * STRIDE, lengths.get(i)))
                        .as("message " + i)
                        .isEqualTo(b.slice(i * STRIDE, lengths.get(i)));
                assertThat(a.get(i * STRIDE + lengths.get(i))).isNotEqualTo(b.get(i * STRIDE + lengths.get(i)));
            }
        }
        assertThat(b.get(COUNTER)).isEqualTo(atomics);
    }
}
