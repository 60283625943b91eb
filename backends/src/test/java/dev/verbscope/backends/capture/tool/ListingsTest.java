package dev.verbscope.backends.capture.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.model.TestData;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListingsTest {
    private static final ObjectId HOST = ObjectId.host("host");
    private static final ObjectId RXE0 = HOST.child(ObjectKind.DEVICE, "rxe0");
    private static final ObjectId PORT = RXE0.child(ObjectKind.PORT, 1);

    private static String file(String name) throws IOException {
        return Files.readString(TestData.path("rxe/tools/" + name));
    }

    private static Inventory whole(String text) {
        Listings listings = Listings.parse(HOST, text);
        assertThat(listings.foreign()).isZero();
        assertThat(listings.looks()).hasSize(1);
        return listings.looks().getFirst();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "res",
                "res-qp",
                "res-cq",
                "res-mr",
                "res-pd",
                "res-ctx",
                "res-srq",
                "res-cm_id",
                "statistic",
                "statistic-mr"
            })
    void textAndJsonSayTheSame(String listing) throws IOException {
        Inventory text = whole(file("rdma-" + listing + ".txt"));
        assertThat(text.size()).isGreaterThan(2);
        assertThat(text.objects())
                .containsExactlyElementsOf(
                        whole(file("rdma-" + listing + ".json")).objects());
    }

    @Test
    void aQpHasItsNumbersStateAndOwner() throws IOException {
        Inventory found = whole(file("rdma-res-qp.txt") + file("rdma-res-srq.json") + file("rdma-res-mr.json"));
        assertThat(found.attributes(RXE0.child(ObjectKind.QP, 27)))
                .hasToString(
                        "{port=1, qpn=0x1b, dest_qp_num=0x1e, type=RC, state=RTS, rq_psn=7061498, sq_psn=5667417, path_mig_state=MIGRATED, pdn=13, pid=397, comm=ibv_srq_pingpon}");
        assertThat(found.attributes(RXE0.child(ObjectKind.QP, 1)).toString()).endsWith("comm=ib_core, kernel=yes}");
        assertThat(found.attributes(RXE0.child(ObjectKind.SRQ, 0)))
                .hasToString("{srqn=0, type=BASIC, pdn=13, pid=397, qps=27-28}");
        assertThat(found.attributes(RXE0.child(ObjectKind.MR, 16)).number("rkey"))
                .hasValue(0x12f4);
    }

    @Test
    void devinfoAndSysfsAgreeOnWhatBothShow() throws IOException {
        Inventory devinfo = whole(file("ibv_devinfo-v.txt"));
        Inventory sysfs = whole(file("sysfs.txt").replaceAll("entries in .*", ""));
        for (String name : List.of("state", "phys_state", "lid", "lmc", "link_layer", "port_cap_flags")) {
            assertThat(devinfo.attributes(PORT).get(name))
                    .as(name)
                    .isNotNull()
                    .isEqualTo(sysfs.attributes(PORT).get(name));
        }
        assertThat(devinfo.attributes(PORT).text("gid[0]")).hasValue("fe80::ff:fe00:1, RoCE v2");
        assertThat(sysfs.attributes(PORT).text("gid[0]").orElseThrow())
                .startsWith("fe80::ff:fe00:1, ")
                .contains("RoCE v2", "veth0");
        assertThat(sysfs.attributes(PORT).text("gid[1]").orElseThrow()).startsWith("::ffff:10.77.0.1, ");
        assertThat(sysfs.attributes(PORT).names()).contains("pkey[0]").doesNotContain("gid[2]");
        assertThat(sysfs.get(PORT).counters().names()).hasSize(15).doesNotContain("lifespan");
        assertThat(devinfo.attributes(PORT).number("active_mtu")).hasValue(4096);
        assertThat(devinfo.attributes(RXE0).number("max_cqe")).hasValue(32767);
        assertThat(devinfo.attributes(RXE0).text("caps").orElseThrow()).startsWith("BAD_PKEY_CNTR BAD_QKEY_CNTR");
        assertThat(devinfo.attributes(RXE0).get(Keys.DRIVER))
                .isEqualTo(sysfs.attributes(RXE0).get(Keys.DRIVER))
                .isEqualTo(Value.text("rxe"));
    }

    @Test
    void aPastedListingReadsAsACleanOne() throws IOException {
        String clean = file("ibv_devinfo-v.txt") + file("rdma-res-qp.txt") + file("rdma-res-cq.json");
        String pasted =
                "\ufeffHere is what I see:\r\n" + clean.replace("\t", " ").replace("\n", "\r\n\r\n>   ") + "Any ideas?";
        assertThat(Listings.parse(HOST, pasted).latest())
                .isEqualTo(Listings.parse(HOST, clean).latest());
        assertThat(Listings.parse(HOST, "link is down\ndev server 2\nretries 3\n")
                        .latest())
                .isEmpty();
    }

    @Test
    void sortedKeysAndColoursChangeNothing() {
        Inventory plain = whole("link d/1 state DOWN");
        assertThat(whole("[\n  {\"netdev\": \"eth0\", \"ifname\": \"d\", \"port\": 1, \"state\": \"DOWN\"}]")
                        .all(ObjectKind.PORT))
                .hasSize(1);
        assertThat(whole("link d/1 state \033[01;31m\033[KDOWN\033[m\033[K").objects())
                .containsExactlyElementsOf(plain.objects());
    }

    @Test
    void statisticsMayRunOverSeveralLines() {
        Inventory found = whole("""
                link mlx5_2/1 cntn 4 qp-type UD pid 30 comm my app rx_write_requests 7
                    out_of_buffer 2
                    LQPN: <178, 180>
                """);
        ObjectState set = found.all(ObjectKind.COUNTER_SET).getFirst();
        assertThat(set.counters()).hasToString("{rx_write_requests=7, out_of_buffer=2}");
        assertThat(set.attributes()).hasToString("{port=1, cntn=4, type=UD, pid=30, comm=my app, qps=178,180}");
    }

    @Test
    void aBareListOfCountersNeedsKnownNames() {
        assertThat(whole("tx_pkts :1\nrx_pkts: 0\nlifespan :12\nnew_one = 4\nrx_drops 2")
                        .all(ObjectKind.DEVICE)
                        .getFirst()
                        .counters())
                .hasToString("{tx_pkts=1, rx_pkts=0, new_one=4, rx_drops=2}");
    }

    @Test
    void theDriversOwnQpTypeOnEfaIsSrd() {
        Values qp = whole("link efa_0/1 lqpn 0 type UNKNOWN state RTS sq-psn 0 pdn 0 pid 7 comm x")
                .all(ObjectKind.QP)
                .getFirst()
                .attributes();
        assertThat(qp.get(Keys.TYPE)).isEqualTo(Value.text("SRD").inferred());
    }

    @Test
    void aListingRepeatedIsALaterLookAndAnotherGuidIsAnotherHost() throws IOException {
        String qps = file("rdma-res-qp.txt");
        var journal = new Journal(new Source("", Origin.TEXT, ""));
        Listings.parse(HOST, qps + qps.replaceFirst("RTS", "ERR")).appendTo(journal);
        assertThat(journal.event(journal.end() - 1).orElseThrow().summary())
                .isEqualTo("QP 0x1b of rxe0 went from RTS to ERR");
        String devices = file("ibv_devinfo-v.txt");
        assertThat(Listings.parse(HOST, devices + devices.replace("fe00:000", "fe00:100"))
                        .looks())
                .extracting(look -> look.host().name())
                .containsExactly("host", "host (2)");
    }

    @Test
    void jsonThatIsCutShortKeepsItsWholeEntriesAndSaysSo() throws IOException {
        Listings listings = Listings.parse(HOST, "\n" + file("rdma-res-qp.json").substring(0, 500));
        assertThat(listings.looks().getFirst().all(ObjectKind.QP)).hasSize(2);
        assertThat(listings.brokenLine()).isEqualTo(2);
    }

    /** As ibstat.c and the ibstatus script of rdma-core print them. */
    @ParameterizedTest
    @ValueSource(strings = {"""
            $ ibstat
            CA 'rxe0'
            \tCA type: MT4119
            \tNumber of ports: 1
            \tFirmware version: 16.28.2006
            \tHardware version:
            \tNode GUID: 0x0200000000000001
            \tPort 1:
            \t\tState: Initializing
            \t\tPhysical state: LinkUp
            \t\tRate: 100
            \t\tBase lid: 65535
            \t\tLink layer: InfiniBand
            """, """
            Infiniband device 'rxe0' port 1 status:
            \tdefault gid:\t fe80:0000:0000:0000:0200:0000:0000:0001
            \tbase lid:\t 0xffff
            \tstate:\t\t 2: INIT
            \tphys state:\t 5: LinkUp
            \trate:\t\t 100 Gb/sec (4X EDR)
            \tlink_layer:\t InfiniBand
            """})
    void theDiagnosticToolsGiveAPortInOurWords(String listing) {
        Values port = whole(listing).attributes(PORT);
        assertThat(port.text(Keys.STATE)).hasValue("INIT");
        assertThat(port.text("phys_state")).hasValue("LINK_UP");
        assertThat(port.number("lid")).hasValue(0xffff);
        assertThat(port.text("link_layer")).hasValue("InfiniBand");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"devices\": [{\"name\": \"sda\"}]}", "{\"devices\": [{\"na"})
    void anotherProgramsListOfDevicesIsNoSnapshot(String json) {
        Listings listings = Listings.parse(HOST, json);
        assertThat(listings.isEmpty()).isTrue();
        assertThat(listings.brokenLine()).isZero();
    }
}
