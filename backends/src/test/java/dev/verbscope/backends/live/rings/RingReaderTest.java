package dev.verbscope.backends.live.rings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.capture.tool.Listings;
import dev.verbscope.backends.live.watch.Picks;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Ring;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On a made-up process, whose structs lie as the rxe provider of rdma-core 44 lays them out. */
class RingReaderTest {
    private static final int HEAP = 0x10000;
    private static final int CONTEXT = HEAP + 0x100;
    private static final int PD = HEAP + 0x200;
    private static final int CQ = HEAP + 0x400;
    private static final int QP = HEAP + 0x800;
    private static final ObjectId DEVICE = ObjectId.host("h").child(ObjectKind.DEVICE, "rxe0");
    private static final ObjectId QP_ID = DEVICE.child(ObjectKind.QP, 30);

    private final ByteBuffer memory = ByteBuffer.allocate(0x30000).order(ByteOrder.LITTLE_ENDIAN);
    private final StringBuilder maps = new StringBuilder("10000-14000 rw-p 00000000 00:00 0   [heap]\n");
    private String picked = "rxe0/30";
    private String listing = """
            link rxe0/1 lqpn 30 rqpn 33 type RC state RTS pdn 1 pid 7 comm app
            dev rxe0 pdn 1 users 2 ctxn 4 pid 7 comm app
            dev rxe0 cqn 5 cqe 7 users 2 ctxn 4 pid 7 comm app
            """;

    @TempDir
    Path root;

    @BeforeEach
    void layOut() throws IOException {
        memory.putLong(PD, CONTEXT).putLong(CQ, CONTEXT);
        head(QP, 30);
        map("a-cq", 0x20000, CQ + 304);
        map("a-sq", 0x21000, QP + 424);
        map("a-rq", 0x22000, QP + 384);
    }

    private void head(int at, int qpn) {
        memory.putLong(at, CONTEXT)
                .putLong(at + 16, PD)
                .putLong(at + 24, CQ)
                .putLong(at + 32, CQ)
                .putInt(at + 52, qpn)
                .putInt(at + 60, 2);
    }

    private void map(String ring, int address, int pointerAt) throws IOException {
        memory.put(address, RxeRingTest.recorded(ring), 0, 4096);
        memory.putLong(pointerAt - 16, address + 0x80000L)
                .putInt(pointerAt - 8, 4096)
                .putLong(pointerAt, address);
        maps.append("%x-%x rw-s %08x 00:06 111   /dev/infiniband/uverbs3\n"
                .formatted(address, address + 4096, address + 0x80000));
    }

    private Inventory read() throws IOException {
        Files.write(Files.createDirectories(root.resolve("7")).resolve("mem"), memory.array());
        Files.writeString(root.resolve("7/maps"), maps);
        Files.writeString(Files.createDirectories(root.resolve("verbs/uverbs3")).resolve("ibdev"), "rxe0\n");
        Inventory look = Listings.parse(DEVICE.root(), listing).looks().getFirst();
        new RingReader(root, root.resolve("verbs")).addTo(look, Picks.parse(List.of(picked)), false);
        return look;
    }

    @Test
    void eachRingGoesToItsOwner() throws IOException {
        Inventory look = read();
        assertThat(look.get(QP_ID).rings())
                .extracting(ring ->
                        ring.name() + ring.indices().number(Ring.PRODUCER).orElseThrow())
                .containsExactly("SQ5", "RQ0");
        assertThat(look.attributes(QP_ID).link(Keys.SEND_CQ)).hasValue(DEVICE.child(ObjectKind.CQ, 5));
        assertThat(look.get(DEVICE.child(ObjectKind.CQ, 5)).gauges().number(Keys.DEPTH))
                .hasValue(2);
        assertThat(look.all(ObjectKind.QUEUE)).isEmpty();
    }

    @Test
    void aCqThatCouldBeEitherOfTwoStaysWithItsQp() throws IOException {
        listing += "dev rxe0 cqn 6 cqe 7 users 0 ctxn 4 pid 7 comm app";
        Inventory look = read();
        assertThat(look.get(QP_ID).rings()).extracting(Ring::name).containsExactly("SQ", "RQ", "CQ");
        assertThat(look.all(ObjectKind.CQ)).allMatch(cq -> cq.rings().isEmpty());
    }

    @Test
    void ringsThatTwoStructsClaimUnderOneNumberAreLeftWithoutAnOwner() throws IOException {
        head(QP + 0x400, 30);
        map("b-sq", 0x23000, QP + 0x400 + 424);
        map("b-rq", 0x24000, QP + 0x400 + 384);
        Inventory look = read();
        assertThat(look.get(QP_ID).rings()).isEmpty();
        assertThat(look.attributes(QP_ID).text(Keys.NOTE).orElseThrow()).contains("could not be told");
        assertThat(look.all(ObjectKind.QUEUE)).hasSize(5);
    }

    @Test
    void aStructThatDoesNotHangTogetherOwnsNothing() throws IOException {
        memory.putLong(PD, 0);
        assertThat(read().get(QP_ID).rings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rxe0   | comm [ib_core]  | Its rings are the kernel's
            rxe0   | pdn 1           | the kernel names no process
            mlx5_0 | pid 7 comm app  | Only the rings of rxe
            """)
    void aQpThatWasAskedForSaysWhyItHasNoRings(String device, String owner, String why) throws IOException {
        listing = "link " + device + "/1 lqpn 30 type RC state RTS " + owner;
        picked = device + "/30";
        assertThat(read().all(ObjectKind.QP)
                        .getFirst()
                        .attributes()
                        .text(Keys.NOTE)
                        .orElseThrow())
                .contains(why);

        picked = "all";
        assertThat(read().all(ObjectKind.QP).getFirst().attributes().text(Keys.NOTE))
                .isEmpty();
    }

    @Test
    void aProcessThatHasLostItsMemoryIsSaidToHaveEnded() throws IOException {
        maps.setLength(0);
        assertThat(read().attributes(QP_ID).text(Keys.NOTE).orElseThrow()).contains("process 7 has ended");
    }

    @Test
    void anotherDeviceThatIsBeingRemovedDoesNotHideTheRings() throws IOException {
        for (int node = 4; node < 20; node++) {
            Files.createDirectories(root.resolve("verbs/uverbs" + node));
        }
        assertThat(read().get(QP_ID).rings()).hasSize(2);
    }
}
