package dev.verbscope.backends.live.rings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.backends.live.libc.Gcc;
import dev.verbscope.model.TestData;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.SlotStatus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class RxeRingTest {
    private static final JsonNode TRUTH = JsonMapper.shared().readTree(TestData.path("rxe/tools/rings.json"));

    static ByteBuffer recorded(String name) throws IOException {
        return ByteBuffer.wrap(Files.readAllBytes(TestData.path("rxe/tools/ring-" + name + ".bin")))
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    private static Ring read(String name, SlotKind kind, boolean keys) throws IOException {
        ByteBuffer bytes = recorded(name);
        return RxeRing.read(() -> bytes, name, kind, keys, null);
    }

    private static List<SlotStatus> statuses(Ring ring) {
        return IntStream.range(0, ring.slots()).mapToObj(ring::status).toList();
    }

    @ParameterizedTest
    @CsvSource({"a-sq,SEND", "a-rq,RECEIVE", "a-cq,COMPLETION", "b-sq,SEND", "b-rq,RECEIVE", "b-cq,COMPLETION"})
    void theHeaderIsThatOfTheRealDriver(String name, SlotKind kind) throws IOException {
        JsonNode truth = TRUTH.get("rings").get(name);
        Ring ring = read(name, kind, true);
        assertThat(ring.slots()).isEqualTo(truth.get("index_mask").asInt() + 1);
        assertThat(ring.slotBytes()).isEqualTo(1 << truth.get("log2_elem_size").asInt());
        assertThat(ring.indices().number(Ring.PRODUCER))
                .hasValue(truth.get("producer_index").asLong());
        assertThat(ring.indices().number(Ring.CONSUMER))
                .hasValue(truth.get("consumer_index").asLong());
    }

    @Test
    void slotsHaveTheFatesOfWhatWasPosted() throws IOException {
        assertThat(statuses(read("a-sq", SlotKind.SEND, true)))
                .hasToString("[DONE, DONE, DONE, PENDING, PENDING, EMPTY, EMPTY, EMPTY]");
        assertThat(statuses(read("b-rq", SlotKind.RECEIVE, true)))
                .hasToString("[DONE, DONE, POSTED, POSTED, EMPTY, EMPTY, EMPTY, EMPTY]");
        assertThat(statuses(read("a-cq", SlotKind.COMPLETION, true)))
                .hasToString("[DONE, POSTED, POSTED, EMPTY, EMPTY, EMPTY, EMPTY, EMPTY]");
    }

    @Test
    void keysAndInlineDataAreThereOnlyIfAskedFor() throws IOException {
        List<String> secrets = Stream.of("a", "b")
                .map(side -> HexFormat.of()
                        .toHexDigits(
                                Integer.reverseBytes(TRUTH.get("key").get(side).asInt())))
                .toList();
        String inline = HexFormat.of().formatHex("inline-bytes".getBytes(UTF_8));
        assertThat(read("a-sq", SlotKind.SEND, true).contents().hex())
                .contains(secrets)
                .contains(inline);
        assertThat(read("a-sq", SlotKind.SEND, false).contents().hex())
                .doesNotContain(secrets)
                .doesNotContain(inline);
        assertThat(read("b-rq", SlotKind.RECEIVE, false).contents().hex()).doesNotContain(secrets);
        assertThat(read("a-sq", SlotKind.UNKNOWN, false).contents().hex()).matches("0*");
        Decoded write = Catalog.builtIn("rxe.send_wqe")
                .decode(read("a-sq", SlotKind.SEND, false).entry(3).bytes());
        assertThat(write.find("wr.wr_id").orElseThrow().number()).hasValue(163);
        assertThat(write.find("dma.sge[0].length").orElseThrow().number()).hasValue(2500);
        assertThat(write.find("dma.sge[0].lkey").orElseThrow().missing()).isTrue();
    }

    @Test
    void aSlotThatNeverHoldsStillIsUnknownAndTheRestIsShown() throws IOException {
        byte[] bytes = Files.readAllBytes(TestData.path("rxe/tools/ring-b-rq.bin"));
        Ring ring = RxeRing.read(
                () -> {
                    bytes[RxeRing.DATA + 3 * 128]++;
                    return ByteBuffer.wrap(bytes.clone()).order(ByteOrder.LITTLE_ENDIAN);
                },
                "RQ",
                SlotKind.RECEIVE,
                true,
                null);
        assertThat(statuses(ring).subList(2, 5))
                .containsExactly(SlotStatus.POSTED, SlotStatus.UNKNOWN, SlotStatus.EMPTY);
        assertThat(ring.entry(3).bytes().known(0)).isFalse();
    }

    @Test
    void offsetsAreThoseOfTheHeaders() throws IOException {
        var gcc = new Gcc("infiniband/verbs.h")
                .offset("ibv_qp", "pd", RingOwners.PD)
                .offset("ibv_qp", "send_cq", RingOwners.SEND_CQ)
                .offset("ibv_qp", "recv_cq", RingOwners.RECV_CQ)
                .offset("ibv_qp", "srq", RingOwners.SRQ)
                .offset("ibv_qp", "qp_num", RingOwners.QP_NUM)
                .offset("ibv_qp", "qp_type", RingOwners.QP_TYPE);
        assertThat(gcc.complaints()).isEmpty();
        var kernel = new Gcc("rdma/ib_user_verbs.h", "rdma/rdma_user_rxe.h")
                .offset("rxe_queue_buf", "index_mask", RxeRing.INDEX_MASK)
                .offset("rxe_queue_buf", "producer_index", RxeRing.PRODUCER_INDEX)
                .offset("rxe_queue_buf", "consumer_index", RxeRing.CONSUMER_INDEX)
                .offset("rxe_queue_buf", "data", RxeRing.DATA)
                .offset("rxe_send_wqe", "wr.opcode", SlotKind.SEND_OPCODE)
                .offset("rxe_send_wqe", "wr.send_flags", SlotKind.SEND_FLAGS)
                .offset("rxe_send_wqe", "wr.ex", SlotKind.SEND_IMMEDIATE)
                .offset("rxe_send_wqe", "wr.wr", SlotKind.SEND_UNION)
                .offset("rxe_send_wqe", "status", SlotKind.SEND_STATUS)
                .offset("rxe_send_wqe", "state", SlotKind.SEND_STATE)
                .offset("rxe_send_wqe", "dma", SlotKind.SEND_DMA)
                .offset("rxe_recv_wqe", "dma", SlotKind.RECEIVE_DMA)
                .offset("rxe_dma_info", "num_sge", SlotKind.DMA_NUM_SGE)
                .offset("rxe_dma_info", "sge", SlotKind.DMA_DATA)
                .offset("rxe_sge", "lkey", SlotKind.SGE_LKEY)
                .offset("ib_uverbs_wc", "status", SlotKind.CQE_STATUS)
                .offset("ib_uverbs_wc", "ex", SlotKind.CQE_IMMEDIATE)
                .offset("ib_uverbs_wc", "wc_flags", SlotKind.CQE_FLAGS);
        assertThat(kernel.complaints()).isEmpty();
    }
}
