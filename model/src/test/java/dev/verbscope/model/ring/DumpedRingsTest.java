package dev.verbscope.model.ring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.SlotStatus;
import dev.verbscope.model.timeline.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class DumpedRingsTest {
    private static final int SLOTS = 32;

    private static List<byte[]> entries(String layout) throws IOException {
        return Files.readAllLines(TestData.path("layouts/" + layout + ".jsonl")).stream()
                .map(JsonMapper.shared()::readTree)
                .filter(vector -> vector.get("case").asString().equals("realistic"))
                .map(vector -> HexFormat.of().parseHex(vector.get("hex").asString()))
                .toList();
    }

    /** A ring after its device has written so many entries, as its driver sets it up and its owner bit turns. */
    private static Bytes written(String id, int slotBytes, int firstLap, int initial, int count) throws IOException {
        Bits owner = Catalog.builtIn(id).ring().owner().bits();
        List<byte[]> entries = entries(id);
        var ring = new byte[SLOTS * slotBytes];
        for (int slot = 0; slot < SLOTS; slot++) {
            ring[slot * slotBytes + owner.firstByte()] = (byte) initial;
        }
        for (int entry = 0; entry < count; entry++) {
            byte[] bytes = entries.get(entry % entries.size());
            System.arraycopy(bytes, 0, ring, entry % SLOTS * slotBytes, Math.min(bytes.length, slotBytes));
            owner.set(ring, entry % SLOTS * slotBytes, firstLap + entry / SLOTS);
        }
        return Bytes.of(ring);
    }

    @ParameterizedTest
    @CsvSource({
        "irdma.cqe, 32, 1, 0", "irdma.aeqe, 16, 1, 0", "hns.cqe, 32, 1, 0", "efa.io.rx_cdesc, 16, 1, 0",
        "mlx5.cqe64, 64, 0, 240", "mlx5.cqe64, 64, 0, 241", "mlx4.cqe, 32, 0, 128", "mlx4.cqe, 32, 0, 0"
    })
    void theHeadIsFoundOnAnyLap(String id, int slotBytes, int firstLap, int initial) throws IOException {
        for (int count = 0; count <= 3 * SLOTS; count++) {
            Ring ring = DumpedRings.infer(Catalog.builtIn(id), written(id, slotBytes, firstLap, initial, count));

            assertThat(ring.indices().get(Ring.PRODUCER))
                    .as("after %d", count)
                    .isEqualTo(Value.number(count % SLOTS).inferred());
            assertThat(ring.indices().number(Ring.POLARITY))
                    .as("after %d", count)
                    .hasValue((firstLap + count / SLOTS) % 2);
            assertThat(ring.indices().get(Ring.CONSUMER)).isInstanceOf(Value.Unknown.class);
            assertThat(ring.status(SLOTS - 1) == SlotStatus.EMPTY).isEqualTo(count < SLOTS);
        }
    }

    @ParameterizedTest
    @CsvSource({"irdma.cqe, 32, 1, 0", "hns.cqe, 32, 1, 0", "mlx5.cqe64, 64, 0, 240", "mlx4.cqe, 32, 0, 128"})
    void theLayoutOfAnUnlabelledRingIsGuessed(String id, int slotBytes, int firstLap, int initial) throws IOException {
        for (int count : List.of(5, 40)) {
            Layout best = RingRanking.of(Catalog.standard(), written(id, slotBytes, firstLap, initial, count))
                    .getFirst()
                    .layout();
            assertThat(best.id()).startsWith(id.replace("64", ""));
        }
    }

    @Test
    void ownerBitsThatNoRingCouldHaveGiveNoHead() throws IOException {
        Layout layout = Catalog.builtIn("irdma.cqe");
        byte[] ring = written("irdma.cqe", 32, 1, 0, SLOTS).toArray();
        layout.bits("valid").set(ring, 7 * 32, 0);
        layout.bits("error").set(ring, 9 * 32, 1);

        Ring inferred = DumpedRings.infer(layout, Bytes.of(ring));

        assertThat(inferred.indices().get(Ring.PRODUCER)).isInstanceOf(Value.Unknown.class);
        assertThat(inferred.status(9)).isEqualTo(SlotStatus.ERROR);
    }
}
