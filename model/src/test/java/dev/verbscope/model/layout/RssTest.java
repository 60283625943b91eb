package dev.verbscope.model.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.model.layout.Rss.Flow;
import dev.verbscope.model.layout.Rss.Protocol;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RssTest {
    private static final String KEY =
            "6d5a56da255b0ec24167253d43a38fb0d0ca2bcbae7b30b477cb2da38030f20c6a42b73bbeac01fa";
    /** Source, destination, and the hashes without and with ports, from Microsoft's "Verifying the RSS Hash Calculation". */
    private static final String PUBLISHED = """
            66.9.149.187:2794 161.142.100.80:1766 323e8fc2 51ccc178
            199.92.111.2:14230 65.69.140.83:4739 d718262a c626b0ea
            24.19.198.95:12898 12.22.207.184:38024 d2d0a5de 5c2b394a
            38.27.205.30:48228 209.142.163.6:2217 82989176 afc7327f
            153.39.163.191:44251 202.188.127.2:1303 5d1809c5 10e828a2
            [3ffe:2501:200:1fff::7]:2794 [3ffe:2501:200:3::1]:1766 2cc18cd5 40207d3d
            [3ffe:501:8::260:97ff:fe40:efab]:14230 [ff02::1]:4739 0f0c461c dde51bbf
            [3ffe:1900:4545:3:200:f8ff:fe21:67cf]:44251 [fe80::200:f8ff:fe21:67cf]:38024 4b61e985 02d1feef
            """;

    private static final Flow FLOW = Flow.parse(Protocol.TCP, "66.9.149.187:2794", "161.142.100.80:1766");

    private static Decoded request(String mask) {
        Layout layout = Catalog.builtIn(Rss.LAYOUT);
        return layout.decode(Editor.encode(
                layout, Map.of("rx_hash_key", KEY, "rx_hash_function", "1", "rx_hash_fields_mask", mask)));
    }

    @Test
    void hashesAreThePublishedOnes() {
        for (String line : PUBLISHED.lines().toList()) {
            String[] row = line.split(" ", -1);
            Flow flow = Flow.parse(Protocol.TCP, row[0], row[1]);
            assertThat(Rss.steer(request("0x0f"), flow, 1).hash()).isEqualTo(Integer.parseUnsignedInt(row[2], 16));
            assertThat(Rss.steer(request("0x3f"), flow, 1).hash()).isEqualTo(Integer.parseUnsignedInt(row[3], 16));
        }
    }

    @Test
    void theQueueIsTheLowBitsOfTheHash() {
        assertThat(Rss.steer(request("0x33"), FLOW, 16).queue()).isEqualTo(8);
    }

    @Test
    void portsCountOnlyForTheProtocolsInTheMask() {
        assertThat(Rss.steer(request("0xc3"), FLOW, 1).hash()).isEqualTo(0x323e8fc2);
    }

    @Test
    void aFlowOutsideTheMaskGoesToTheDefaultQueue() {
        assertThat(Rss.steer(request("0x0c"), FLOW, 16).queue()).isZero();
    }

    @Test
    void whatTheDriverRefusesIsRefused() {
        assertThatThrownBy(() -> Rss.steer(request("0x01"), FLOW, 1))
                .hasMessageContaining("source without its destination");
        assertThatThrownBy(() -> Rss.steer(request("0x30"), FLOW, 1)).hasMessageContaining("ports without IP");
        assertThatThrownBy(() -> Rss.steer(request("0x33"), FLOW, 12)).hasMessageContaining("power of two");
        assertThatThrownBy(() -> Flow.parse(Protocol.UDP, "10.0.0.1", "10.0.0.2:1"))
                .hasMessageContaining("needs a port");
    }
}
