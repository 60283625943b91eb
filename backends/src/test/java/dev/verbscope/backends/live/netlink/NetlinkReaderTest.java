package dev.verbscope.backends.live.netlink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.capture.inventory.Resource;
import dev.verbscope.backends.capture.tool.Listings;
import dev.verbscope.backends.live.libc.Gcc;
import dev.verbscope.backends.live.libc.Libc;
import dev.verbscope.model.TestData;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class NetlinkReaderTest {
    private static final ObjectId HOST = ModelKernel.HOST;

    private final ModelKernel kernel = new ModelKernel("mlx5_0");
    private final NetlinkReader reader = new NetlinkReader(kernel, _ -> Optional.of("app"));

    /** What the real driver answered; anything else is refused, as by a kernel that does not know it. */
    static final class Recorded extends ScriptedKernel {
        final Map<Request, List<byte[]>> answers = new HashMap<>();

        Recorded() throws IOException {
            for (String line : Files.readAllLines(TestData.path("rxe/tools/netlink.jsonl"))) {
                JsonNode exchange = JsonMapper.shared().readTree(line);
                byte[] request = HexFormat.of().parseHex(exchange.get("request").asString());
                answers.put(
                        Request.parse(request, request.length),
                        exchange.get("replies")
                                .valueStream()
                                .map(reply -> HexFormat.of().parseHex(reply.asString()))
                                .toList());
            }
        }

        @Override
        Iterator<byte[]> answer(Request request) {
            return answers.containsKey(request.plain())
                    ? answers.get(request.plain()).iterator()
                    : refusal(Libc.EINVAL);
        }
    }

    static Inventory read(Transport transport, boolean keys) throws IOException {
        var real = new NetlinkReader(
                transport, pid -> Optional.of(pid == 397 || pid == 388 ? "ibv_srq_pingpon" : "rping"));
        Inventory inventory = real.devices(HOST);
        real.addCounters(inventory, inventory.copy());
        real.addObjects(inventory, keys);
        return inventory;
    }

    private List<Long> listed() throws IOException {
        return kernel.look(reader).all(ObjectKind.QP).stream()
                .map(qp -> qp.attributes().number(Keys.QPN).orElseThrow())
                .sorted()
                .toList();
    }

    private void addQps(int from, int to) {
        IntStream.range(from, to).forEach(qpn -> kernel.qps.put(qpn, ModelKernel.qp(qpn, 0, 0)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dev",
                "link",
                "res-qp",
                "res-cq",
                "res-mr",
                "res-pd",
                "res-ctx",
                "res-srq",
                "res-cm_id",
                "statistic"
            })
    void theRealDriversRepliesGiveAllThatRdmaPrinted(String listing) throws IOException {
        Inventory ours = read(new Recorded(), true);
        List<ObjectState> printed = Listings.parse(
                        HOST, Files.readString(TestData.path("rxe/tools/rdma-" + listing + ".json")))
                .latest();
        assertThat(ours.all(printed.getLast().id().kind())).hasSize((int) printed.stream()
                .filter(each -> each.id().kind() == printed.getLast().id().kind())
                .count());
        for (ObjectState theirs : printed) {
            // iproute2 6.1 misnames poll contexts and some capabilities, and driver and peer are found later.
            theirs.attributes()
                    .without(Set.of("poll_ctx", "caps", Keys.DRIVER, Keys.PEER))
                    .forEach((name, value) -> assertThat(
                                    ours.attributes(theirs.id()).get(name))
                            .as(theirs.id() + " " + name)
                            .isEqualTo(value));
            theirs.counters()
                    .forEach((name, value) -> assertThat(
                                    ours.get(theirs.id()).counters().get(name))
                            .isEqualTo(value));
        }
    }

    @Test
    void keysAreLeftOutUnlessAskedFor() throws IOException {
        assertThat(read(new Recorded(), false).all(ObjectKind.MR))
                .hasSize(9)
                .allMatch(mr -> Facts.HIDDEN_KEY.equals(mr.attributes().get("rkey"))
                        && Facts.HIDDEN_KEY.equals(mr.attributes().get("lkey")));
    }

    @Test
    void aQpThatAnotherOnesEndPushesOutOfTheListIsNotTakenForGone() throws IOException {
        addQps(10, 18);
        kernel.betweenParts.add(() -> kernel.qps.remove(10));
        assertThat(listed()).contains(11L, 12L, 13L, 14L, 15L, 16L, 17L);
        kernel.betweenParts.add(() -> kernel.qps.remove(11));
        assertThat(listed()).containsExactly(11L, 12L, 13L, 14L, 15L, 16L, 17L);
        assertThat(listed()).containsExactly(12L, 13L, 14L, 15L, 16L, 17L);
    }

    @Test
    void qpsThatExistThroughoutAreAlwaysListedOnceWhateverComesAndGoes() throws IOException {
        var random = new Random(3);
        IntStream.range(5, 15).forEach(i -> addQps(10 * i, 10 * i + 1));
        List<Long> lasting = listed();
        for (int round = 0; round < 200; round++) {
            for (int change = 0; change < 3; change++) {
                int qpn = 10 * random.nextInt(15) + 5;
                kernel.betweenParts.add(
                        () -> kernel.qps.compute(qpn, (_, was) -> was == null ? ModelKernel.qp(qpn, 0, 0) : null));
            }
            assertThat(listed()).containsAll(lasting).doesNotHaveDuplicates();
        }
        kernel.betweenParts.clear();
        assertThat(listed()).hasSize(kernel.qps.size());
    }

    @Test
    void aListThatIsInterruptedOrBreaksOffIsAskedForAgain() throws IOException {
        addQps(10, 18);
        kernel.interruptions = 2;
        assertThat(listed()).hasSize(8);
        addQps(18, 20);
        kernel.failures = 2;
        assertThat(listed()).hasSize(10);
    }

    @Test
    void theQpsThatAFailingListNeverGetsToAreMarkedStaleUntilItWorksAgain() throws IOException {
        addQps(10, 15);
        assertThat(listed()).hasSize(5);
        kernel.failures = 4;
        assertThat(kernel.look(reader).all(ObjectKind.QP))
                .extracting(qp -> qp.attributes().get(Keys.STALE) != null)
                .containsExactly(false, false, false, true, true);
        assertThat(kernel.look(reader).all(ObjectKind.QP))
                .allMatch(qp -> qp.attributes().get(Keys.STALE) == null);
    }

    @Test
    @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void anEntryThatFitsIntoNoDatagramEndsItsListAndNoOther() throws IOException {
        addQps(10, 12);
        kernel.endless = Nldev.CMD_RES_SRQ_GET;
        Inventory look = kernel.look(reader);
        assertThat(look.all(ObjectKind.QP)).hasSize(2);
        assertThat(look.all(ObjectKind.DEVICE).getFirst().attributes().text(Keys.NOTE))
                .hasValue("Not all of its SRQs could be listed: one of them is too large for netlink.");
    }

    @Test
    void aDriversOwnQpsAreCountedAsWellAsListed() throws IOException {
        addQps(10, 12);
        kernel.ownTypes = true;
        Inventory look = kernel.look(reader);
        assertThat(look.all(ObjectKind.QP)).hasSize(2);
        assertThat(look.all(ObjectKind.DEVICE).getFirst().gauges().number("qp")).hasValue(2);
    }

    @Test
    void aKeyThatCxgb4TellsAmongItsDetailsIsHiddenToo() {
        byte[] region = new Message()
                .number(Nldev.RES_MRN, 4, 1)
                .nest(
                        Nldev.DRIVER,
                        new Message()
                                .string(Nldev.DRIVER_STRING, "idx")
                                .number(Nldev.DRIVER_U32, 4, 0x1234)
                                .string(Nldev.DRIVER_STRING, "valid")
                                .number(Nldev.DRIVER_U32, 4, 1)
                                .string(Nldev.DRIVER_STRING, "key")
                                .number(Nldev.DRIVER_U32, 4, 0x56))
                .payload();
        assertThat(new EntryDecoder(_ -> Optional.empty(), false)
                        .decode(Resource.MR, new Attributes(region, 0, region.length)))
                .hasToString("{mrn=1, drv_idx=unknown, drv_valid=1, drv_key=unknown}");
    }

    @Test
    void anUnchangedQpKeepsItsInstanceAndAChangedOneIsDecodedAgain() throws IOException {
        addQps(10, 12);
        List<ObjectState> before = kernel.look(reader).all(ObjectKind.QP);
        kernel.qps.put(11, ModelKernel.qp(11, 0, 5));
        List<ObjectState> after = kernel.look(reader).all(ObjectKind.QP);
        assertThat(after.get(0)).isSameAs(before.get(0));
        assertThat(after.get(1).attributes().number(Keys.SQ_PSN)).hasValue(5);
    }

    @Test
    void unknownAttributesArePassedOverAndDriverDetailsAreKept() throws IOException {
        var details = new Message()
                .string(Nldev.DRIVER_STRING, "sq_wqe_cnt")
                .number(Nldev.DRIVER_PRINT_TYPE, 1, 1)
                .number(Nldev.DRIVER_U32, 4, 64)
                .string(Nldev.DRIVER_STRING, "odp")
                .string(Nldev.DRIVER_STRING, "implicit")
                .string(Nldev.DRIVER_STRING, "bias")
                .number(Nldev.DRIVER_S32, 4, -2);
        kernel.qps.put(
                9, ModelKernel.qp(9, 0, 0).string(900, "from a later kernel").nest(Nldev.DRIVER | 0x8000, details));
        assertThat(kernel.look(reader)
                        .all(ObjectKind.QP)
                        .getFirst()
                        .attributes()
                        .toString())
                .endsWith("drv_sq_wqe_cnt=0x40, drv_odp=implicit, drv_bias=-2}");
    }

    @Test
    void everyPortsManagementQpIsItsOwnObject() throws IOException {
        for (int port = 1; port <= 2; port++) {
            kernel.qps.put(
                    port << 24 | 1,
                    new Message()
                            .number(Nldev.PORT_INDEX, 4, port)
                            .number(Nldev.RES_LQPN, 4, 1)
                            .number(Nldev.RES_TYPE, 1, 1));
        }
        assertThat(kernel.look(reader).all(ObjectKind.QP))
                .extracting(qp -> qp.id().name())
                .containsExactly("0x1", "0x1 of port 2");
    }

    @Test
    void aCounterSetThatIsBoundToOneQpGivesThatQpItsCounters() throws IOException {
        addQps(10, 12);
        var counter = new Message()
                .string(Nldev.STAT_HWCOUNTER_ENTRY_NAME, "out_of_buffer")
                .number(Nldev.STAT_HWCOUNTER_ENTRY_VALUE, 8, 7);
        var set = new Message()
                .number(Nldev.PORT_INDEX, 4, 1)
                .number(Nldev.STAT_COUNTER_ID, 4, 4)
                .nest(Nldev.RES_QP, new Message().nest(Nldev.RES_QP_ENTRY, new Message().number(Nldev.RES_LQPN, 4, 11)))
                .nest(Nldev.STAT_HWCOUNTERS, new Message().nest(Nldev.STAT_HWCOUNTER_ENTRY, counter));
        kernel.fixed.put(
                new ScriptedKernel.Request(
                        Nldev.CMD_STAT_GET, true, Map.of(Nldev.DEV_INDEX, 0, Nldev.STAT_RES, Nldev.RES_QP)),
                List.of(
                        kernel.handle()
                                .nest(Nldev.STAT_COUNTER, new Message().nest(78, set))
                                .of(0x1411, 0),
                        Message.status(Netlink.NLMSG_DONE, 0)));
        Inventory look = kernel.look(reader);
        assertThat(look.all(ObjectKind.QP))
                .extracting(qp -> qp.counters().toString())
                .containsExactly("{}", "{out_of_buffer=7}");
        assertThat(look.all(ObjectKind.COUNTER_SET).getFirst().attributes()).hasToString("{port=1, cntn=4, qps=11}");
    }

    @Test
    void constantsAreThoseOfTheHeaders() throws Exception {
        var gcc = new Gcc("linux/netlink.h", "rdma/rdma_netlink.h");
        String header = Files.readString(Path.of("/usr/include/rdma/rdma_netlink.h"));
        Gcc.constants(Nldev.class, Integer.class).forEach((name, value) -> {
            String full =
                    "RDMA_NLDEV_" + (name.startsWith("CMD_") || name.startsWith("SYS_ATTR_") ? "" : "ATTR_") + name;
            // Headers before Linux 6.11 lack these.
            if (header.contains(full)
                    || !Set.of(
                                    "CMD_RES_SRQ_GET_RAW",
                                    "DRIVER_DETAILS",
                                    "RES_SUBTYPE",
                                    "SYS_ATTR_PRIVILEGED_QKEY_MODE",
                                    "DEV_TYPE",
                                    "PARENT_NAME")
                            .contains(name)) {
                gcc.same(full, value);
            }
        });
        gcc.same("NETLINK_RDMA", NetlinkSocket.NETLINK_RDMA)
                .same("RDMA_NL_NLDEV", Netlink.RDMA_NL_NLDEV)
                .same("NLM_F_DUMP", Netlink.NLM_F_DUMP)
                .same("NLM_F_DUMP_INTR", Netlink.NLM_F_DUMP_INTR)
                .same("NLMSG_DONE", Netlink.NLMSG_DONE)
                .same("NLMSG_ERROR", Netlink.NLMSG_ERROR);
        assertThat(gcc.complaints()).isEmpty();
    }
}
