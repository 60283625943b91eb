package dev.verbscope.backends.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.backends.capture.inventory.HostHistory;
import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.live.libc.Libc;
import dev.verbscope.backends.live.netlink.ModelKernel;
import dev.verbscope.backends.live.netlink.NetlinkReader;
import dev.verbscope.backends.live.watch.Picks;
import dev.verbscope.backends.live.watch.Wishes;
import dev.verbscope.model.TestData;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Structure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** The replies are framed as mlx5's restrack.c and hns_roce_restrack.c frame them, around contexts that C code filled. */
class RawContextsTest {
    private static byte[] context(String layout, int sample) throws IOException {
        return HexFormat.of()
                .parseHex(JsonMapper.shared()
                        .readTree(Files.readAllLines(TestData.path("layouts/" + layout + ".jsonl"))
                                .get(sample))
                        .get("hex")
                        .asString());
    }

    /** The segments info, command, resource and terminate; the resource holds a {@code query_qp_out}. */
    private static byte[] mlx5Dump(int qpn, byte[] qpc) {
        return ByteBuffer.allocate(16 + 20 + 16 + 272 + 4)
                .putInt(0x0004_fffe)
                .position(16)
                .putInt(0x0005_fffa)
                .putInt(0x4000_0000)
                .putInt(qpn)
                .putInt(0)
                .putInt(0x0001_0000)
                .putInt(((16 + 272) / 4) << 16 | 0x4000)
                .putInt(0)
                .putInt(qpn)
                .putInt(0)
                .put(new byte[24])
                .put(qpc)
                .put(new byte[16])
                .putInt(0x0001_fffb)
                .array();
    }

    private static Inventory look(ModelKernel kernel, Wishes wishes) throws IOException {
        var reader = new NetlinkReader(kernel, _ -> Optional.empty());
        Inventory look = kernel.look(reader);
        RawContexts.addTo(look, reader, wishes);
        return look;
    }

    private static String note(Inventory look) {
        return look.all(ObjectKind.DEVICE)
                .getFirst()
                .attributes()
                .text(Keys.NOTE)
                .orElse("");
    }

    @Test
    void anMlx5ContextIsCutOutOfItsSegmentsAndChangesOverTime() throws IOException {
        var kernel = new ModelKernel("mlx5_0");
        var journal = new Journal(new Source("", Origin.LIVE, ""));
        var history = new HostHistory(journal);
        for (int sample = 0; sample < 2; sample++) {
            kernel.addQp(0x123, mlx5Dump(0x123, context("mlx5.qpc", sample)));
            history.update(look(kernel, Wishes.NONE.withKeys(true)), sample);
        }
        for (int sample = 0; sample < 2; sample++) {
            Structure context = journal.stateAt(sample)
                    .all(ObjectKind.QP)
                    .getFirst()
                    .structures()
                    .getFirst();
            assertThat(context.layout()).isEqualTo("mlx5.qpc");
            assertThat(context.bytes().toArray()).isEqualTo(context("mlx5.qpc", sample));
        }
    }

    @Test
    void hnsAppendsACongestionContextAndKeysAreLeftOut() throws IOException {
        var kernel = new ModelKernel("hns_0");
        var ones = new byte[512 + 64];
        Arrays.fill(ones, (byte) -1);
        kernel.addQp(8, ones);
        List<Structure> whole = look(kernel, Wishes.NONE.withKeys(true))
                .all(ObjectKind.QP)
                .getFirst()
                .structures();
        assertThat(whole)
                .extracting(each -> each.layout() + " " + each.bytes().length())
                .containsExactly("hns.qpc.hip09 512", "hns.sccc 64");
        assertThat(whole.getFirst().bytes().complete()).isTrue();
        Bytes hidden = look(kernel, Wishes.NONE)
                .all(ObjectKind.QP)
                .getFirst()
                .structures()
                .getFirst()
                .bytes();
        assertThat(hidden.missing().stream()).isNotEmpty().allMatch(at -> hidden.get(at) == 0);
    }

    @Test
    void onADeviceWithVeryManyQpsOnlyThePickedOnesAreRead() throws IOException {
        var kernel = new ModelKernel("mlx5_0");
        byte[] qpc = context("mlx5.qpc", 0);
        IntStream.rangeClosed(100, 100 + RawContexts.MOST_UNASKED)
                .forEach(qpn -> kernel.addQp(qpn, mlx5Dump(qpn, qpc)));
        Inventory look = look(kernel, Wishes.NONE.withContexts(Picks.parse(List.of("0x70"))));
        assertThat(look.all(ObjectKind.QP).stream()
                        .filter(qp -> !qp.structures().isEmpty()))
                .extracting(qp -> qp.id().name())
                .containsExactly("0x70");
        assertThat(note(look)).contains("unless asked for");
    }

    @Test
    void whatIsMissingIsSaid() throws IOException {
        var kernel = new ModelKernel("mlx5_0");
        kernel.addQp(8, new byte[0]);
        kernel.refuseRaw(Libc.EPERM);
        assertThat(note(look(kernel, Wishes.NONE))).isEqualTo("Raw contexts need root or CAP_NET_ADMIN.");
        assertThat(note(look(new ModelKernel("efa_0"), Wishes.NONE)))
                .isEqualTo("The efa driver exports no raw contexts.");
        assertThat(note(look(new ModelKernel("irdma0"), Wishes.NONE)))
                .contains("dynamic_debug/control", "dmesg -w | verbscope -");
    }
}
