package dev.verbscope.model.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.timeline.packet.PacketFields;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WireTest {
    @Test
    void psnsCompareTheShortWayRound() {
        assertThat(Psn.compare(2, 0xff_fffe)).isEqualTo(4);
        assertThat(Psn.compare(0xff_fffe, 2)).isEqualTo(-4);
        assertThat(Psn.add(1, -3)).isEqualTo(0xff_fffe);
        assertThat(Psn.distance(0xff_ffff, 1)).isEqualTo(2);
        assertThat(Psn.packets(0, 1024)).isOne();
        assertThat(Psn.packets(1025, 1024)).isEqualTo(2);
    }

    @Test
    void rnrTimersAreThoseOfTheVerbsManual() {
        assertThat(Arrays.stream(new int[] {0, 1, 2, 3, 12, 24, 31}).mapToLong(Aeth::rnrNanos))
                .containsExactly(655_360_000L, 10_000L, 20_000L, 30_000L, 640_000L, 40_960_000L, 491_520_000L);
    }

    @Test
    void addressesAreSpelledAsPeopleKnowThem() {
        assertThat(Address.ipv4(0x0a_4e_00_c8)).hasToString("10.78.0.200");
        assertThat(new Address(0xfe80L << 48, 0x0202_c902_0024_f636L)).hasToString("fe80::202:c902:24:f636");
        assertThat(new Address(0x2001_0db8_0000_0001L, 0)).hasToString("2001:db8:0:1::");
        assertThat(new Address(0, 1)).hasToString("::1");
    }

    @Test
    void sourcePortsAreThoseThatRxeChose() {
        assertThat(Route.connectedPort(0x15, 0x18)).isEqualTo(49656); // atomic.tsv
        Address any = Address.ipv4(0);
        assertThat(Route.of(any, any, 0x12, 0, 64).sourcePort()).isEqualTo(63494); // ud-pingpong.tsv
    }

    @Test
    void aRealFrameIsRebuiltFromItsFieldsAndItsIcrcVerifies() throws IOException {
        byte[] real = Arrays.copyOfRange(Files.readAllBytes(TestData.path("rxe/tools/atomic.pcap")), 40, 40 + 86);
        var headers = new Headers();
        headers.decode(real, 42, real.length, real.length - 42);
        var frame = new RoceFrame();
        var route = Route.between(Address.ipv4(0x0a_4d_00_01), Address.ipv4(0x0a_4d_00_02), 0x15, 0x18, 0, real[22]);

        assertThat(frame.encode(route, headers, new byte[0], 0, false)).isEqualTo(real.length);
        assertThat(Arrays.copyOfRange(frame.bytes(), 26, 82)).isEqualTo(Arrays.copyOfRange(real, 26, 82));
        assertThat(new Icrc().of(Icrc.Network.IPV4, real, 14, 42, 82)).isEqualTo(0xf1b3_393f);
    }

    @Test
    void aUdReceiveStoresTheHeaderThatRxeDoes() {
        var headers = new Headers();
        headers.opcode = Opcode.of(Service.UD, Operation.SEND_ONLY);
        headers.payload = 52;
        Route route = Route.of(Address.ipv4(0x0a_4e_00_01), Address.ipv4(0x0a_4e_00_02), 17, 0, 64);

        assertThat(HexFormat.of().formatHex(RoceFrame.grh(route, headers)))
                .isEqualTo("00".repeat(20) + "4500006800004000401100000a4e00010a4e0002"); // ud-send.json
    }

    @Test
    void everyOpcodeSurvivesEncodingAndAgreesWithItsLayouts() {
        var random = new Random(1);
        for (int code = 0; code < 256; code++) {
            var bytes = new byte[64];
            random.nextBytes(bytes);
            bytes[0] = (byte) code;
            var headers = new Headers();
            int length = headers.decode(bytes, 0, bytes.length, 256);
            var built = Event.of(EventKind.PACKET, "");
            PacketFields.add(built, headers);
            Event again = built.at(0);
            var seen = Event.of(EventKind.PACKET, "");
            PacketFields.add(seen, headers, bytes, 0, length);

            assertThat(length).isEqualTo(headers.opcode.headerBytes());
            assertThat(again.fields()).isEqualTo(seen.at(0).fields());
            again.structures().forEach(structure -> agrees(structure, again));
            seen.at(0).structures().forEach(structure -> agrees(structure, again));
            if (headers.opcode.known()) {
                assertThat(Catalog.builtIn("wire.bth").constant("opcode", headers.opcode.name()))
                        .isEqualTo(code);
            }
        }
    }

    private static void agrees(Structure structure, Event event) {
        Layout layout = Catalog.builtIn(String.valueOf(structure.layout()));
        String header = structure.name().toLowerCase(Locale.ROOT);
        int compared = 0;
        for (var field : layout.decode(structure.bytes()).fields().entrySet()) {
            String name = field.getKey();
            String owner = name.equals("va") || name.equals("r_key") ? "reth" : header;
            var value = event.fields().number(name.equals(header) ? name : owner + "." + name);
            if (value.isPresent()) {
                assertThat(field.getValue()).as(name).isEqualTo("0x" + Long.toHexString(value.getAsLong()));
                compared++;
            }
        }
        assertThat(compared).as(header).isPositive();
    }
}
