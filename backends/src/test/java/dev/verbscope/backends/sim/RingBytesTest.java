package dev.verbscope.backends.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Field;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.State;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The engine's rings against those that a second process read from the real driver, after the same calls. */
class RingBytesTest {
    private static final int HEADER_BYTES = 384;
    /** What the driver gives out by chance: keys and QP numbers. */
    private static final Pattern BY_CHANCE = Pattern.compile(".*(lkey|rkey|qp_num)");

    private static final String SCENARIO = """
            setup:
              auto_poll: false
              a:
                attrs: {sq_psn: 1000, timeout: 0}
                cap: {max_send_wr: 7, max_recv_wr: 7, max_send_sge: 2, max_recv_sge: 2, max_inline_data: 32}
                send_cq: 7
                recv_cq: shared
                mrs: [{addr: 373690880, length: 32768}]
              b:
                cap: {max_send_wr: 7, max_recv_wr: 7, max_send_sge: 2, max_recv_sge: 2, max_inline_data: 32}
                send_cq: 7
                recv_cq: shared
                mrs: [{addr: 373690880, length: 32768}]
            ops:
              - op: post_recv
                wrs:
                  - {wr_id: 176, sges: [{offset: 8192, length: 48}, {offset: 8240, length: 2000}]}
                  - {wr_id: 177, sges: [{offset: 10240, length: 48}, {offset: 10288, length: 2000}]}
                  - {wr_id: 178, sges: [{offset: 12288, length: 48}, {offset: 12336, length: 2000}]}
                  - {wr_id: 179, sges: [{offset: 14336, length: 48}, {offset: 14384, length: 2000}]}
              - {op: post_send, wr_id: 160, length: 100}
              - {op: post_send, wr_id: 161, opcode: SEND_WITH_IMM, imm: 287454020, sges: [{length: 1000}, {offset: 2000, length: 500}]}
              - {op: post_send, wr_id: 162, opcode: RDMA_READ, offset: 4096, length: 64}
              - {op: run}
              - {op: poll, max: 1}
              - {op: store, mr: a0, offset: 20000, hex: 696e6c696e652d62797465732d30313233343536373839}
              - {op: post_send, wr_id: 163, opcode: RDMA_WRITE, length: 2500, remote: {offset: 6000}}
              - {op: post_send, wr_id: 164, flags: [SIGNALED, INLINE], offset: 20000, length: 23}
            """;

    @ParameterizedTest
    @CsvSource({"a, SQ", "a, RQ", "a, CQ", "b, SQ", "b, RQ", "b, CQ"})
    void everyFieldOfEverySlotIsAsTheDriverLeftIt(String side, String name) throws IOException {
        Simulation simulation = Finished.on("rxe", SCENARIO).simulation();
        Event lastPacket = simulation
                .events(0, simulation.end(), EventMask.of(EventKind.PACKET), 100)
                .getLast();
        State state = simulation.stateAt(lastPacket.index());
        ObjectState owner = state.ids().stream()
                .filter(id -> id.root().name().equals(side))
                .map(id -> state.object(id).orElseThrow())
                .filter(object -> object.ring(name).isPresent())
                .findFirst()
                .orElseThrow();
        Ring ring = owner.ring(name).orElseThrow();
        Bytes real = Bytes.of(Files.readAllBytes(
                TestData.path("rxe/tools/ring-" + side + "-" + name.toLowerCase(Locale.ROOT) + ".bin")));

        assertThat(owner.structure(name + " header").orElseThrow().bytes().hex())
                .isEqualTo(real.slice(0, HEADER_BYTES).hex());
        for (int slot = 0; slot < ring.slots(); slot++) {
            byte[] expected = real.toArray(HEADER_BYTES + slot * ring.slotBytes(), ring.slotBytes());
            byte[] actual = ring.entry(slot).bytes().toArray();
            boolean inline = name.equals("SQ") && slot == 4;
            for (Field field : Catalog.builtIn(ring.layout()).allFields()) {
                boolean chance = BY_CHANCE.matcher(field.name()).matches()
                        && !(inline && field.name().startsWith("dma."));
                // A send has no remote address, but the library copies whatever its caller left in that place.
                chance |= field.name().equals("iova") && slot != 2 && slot != 3;
                if (chance && field.bits().lastByte() < actual.length) {
                    field.bits().set(expected, 0, 0);
                    field.bits().set(actual, 0, 0);
                }
            }
            assertThat(HexFormat.of().formatHex(actual))
                    .as("slot " + slot)
                    .isEqualTo(HexFormat.of().formatHex(expected));
        }
    }
}
