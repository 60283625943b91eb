package dev.verbscope.backends.capture.pcap;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.random.RandomGenerator;

/** A random scenario: correct programs on connected QPs, over a link that harms their packets. */
final class FaultyScenario {
    private static final List<String> OPCODES = List.of("SEND", "RDMA_WRITE", "RDMA_READ", "ATOMIC_FETCH_AND_ADD");

    private final RandomGenerator random;
    private final List<String> ops = new ArrayList<>();
    private final List<String> opcodes = new ArrayList<>();

    private FaultyScenario(RandomGenerator random) {
        this.random = random;
    }

    static String of(RandomGenerator random) {
        return new FaultyScenario(random).text();
    }

    private String text() {
        String type = random.nextInt(10) == 0 ? "UC" : "RC";
        do {
            OPCODES.stream()
                    .limit(type.equals("UC") ? 2 : 4)
                    .filter(_ -> random.nextInt(3) == 0)
                    .forEach(opcodes::add);
        } while (opcodes.isEmpty());
        int psn = pick(0, 100, 0xff_ffe0, random.nextInt(1 << 24));
        String timing = "timeout: " + pick(12, 14, 14) + ", min_rnr_timer: " + pick(1, 12, 20);
        String setup = "{qp_type: %s, link: {%s}, a: {qps: %d, attrs: {sq_psn: %d, %s}}, b: {attrs: {%s}}}"
                .formatted(type, link(), pick(1, 1, 2, 3), psn, timing, timing);
        int posts = random.nextInt();
        traffic(posts);
        if (random.nextInt(5) == 0) {
            reset(pick(psn, psn, psn + 7, psn + 5000, random.nextInt(1 << 24)) & 0xff_ffff);
            traffic(pick(posts, random.nextInt()));
        }
        return "engine: %s\nsetup: %s\nops:\n  - %s\n"
                .formatted(
                        pick("rxe", "rxe", "spec", type.equals("UC") ? "spec" : "irdma"),
                        setup,
                        String.join("\n  - ", ops));
    }

    private String link() {
        var link = new StringBuilder("seed: " + random.nextInt(1 << 20) + ", delay_us: " + pick(1, 5, 50));
        for (String fault : List.of("loss", "reorder", "duplicate", "corrupt")) {
            if (random.nextInt(fault.equals("corrupt") ? 8 : 3) == 0) {
                link.append(", ").append(fault).append(": ").append(pick(0.01, 0.03, 0.1, 0.2));
            }
        }
        return link + ", reorder_us: " + pick(2, 20, 300, 3000, 40_000);
    }

    /** The same seed posts the same requests, as a program that is run twice does. */
    private void traffic(int seed) {
        var posts = new Random(seed);
        boolean bothSend = posts.nextInt(4) == 0;
        boolean receivesLate = posts.nextInt(4) == 0;
        for (int burst = posts.nextInt(2, 9); burst > 0; burst--) {
            var receives = new ArrayList<String>();
            var sends = new ArrayList<String>();
            for (int request = posts.nextInt(1, 7); request > 0; request--) {
                boolean fromB = bothSend && posts.nextBoolean();
                String opcode = opcodes.get(posts.nextInt(opcodes.size()));
                int length = opcode.startsWith("ATOMIC")
                        ? 8
                        : List.of(64, 1024, 3000, 9000).get(posts.nextInt(4));
                sends.add("{op: post_send, side: %s, qp: all, opcode: %s, length: %d}"
                        .formatted(fromB ? "b" : "a", opcode, length));
                if (opcode.equals("SEND")) {
                    receives.add("{op: post_recv, side: %s, qp: all, length: 9000}".formatted(fromB ? "a" : "b"));
                }
            }
            ops.addAll(receivesLate ? sends : receives);
            if (receivesLate) {
                ops.add("{op: run, for_us: 1500}");
            }
            ops.addAll(receivesLate ? receives : sends);
            ops.add(posts.nextBoolean() ? "{op: run}" : "{op: run, for_us: " + posts.nextInt(1, 3000) + "}");
        }
        ops.add("{op: run}");
    }

    private void reset(int psn) {
        ops.add("{op: run, for_us: " + pick(500, 200_000) + "}");
        for (String side : List.of("a", "b")) {
            for (String state : List.of("RESET", "INIT", "RTR", "RTS")) {
                String attributes = !state.equals(side.equals("a") ? "RTS" : "RTR")
                        ? ""
                        : ", attrs: {%s: %d}".formatted(side.equals("a") ? "sq_psn" : "rq_psn", psn);
                ops.add("{op: modify_qp, side: %s, qp: all, state: %s%s}".formatted(side, state, attributes));
            }
        }
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
