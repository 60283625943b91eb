package dev.verbscope.model.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.model.base.Bytes;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class EditingTest {
    private static final String GEN3 = "irdma.qpc.roce.gen3";

    @Test
    void writingEachMeaningOfAVectorGivesTheDriversRawValues() {
        for (Vector vector : Vector.all().stream().filter(Vector::realistic).toList()) {
            Decoded decoded = vector.decoded();
            vector.meanings().forEach((key, value) -> {
                Field field = decoded.find(key).orElseThrow().field();
                boolean readAsRaw = field.bits() != null && field.name().equals(key) && value.matches("\\d+|0x.*");
                if (!readAsRaw
                        && !List.of("total_length", "count", "comp_status").contains(key)) {
                    byte[] memory = vector.bytes().toArray();
                    field.memoryBits().stream()
                            .filter(bit -> bit / 8 < memory.length && !key.equals("inline_data"))
                            .forEach(bit -> memory[bit / 8] &= (byte) ~(1 << bit % 8));
                    assertThat(Editor.set(decoded.layout(), Bytes.of(memory), key, value))
                            .as(vector.layout() + " " + key)
                            .isEqualTo(vector.bytes());
                }
            });
        }
    }

    @Property(tries = 300, seed = "1")
    void anyBytesDecodeAndAnEditChangesOnlyItsOwnBits(@ForAll long seed) {
        var random = new Random(seed);
        List<Layout.Summary> all = BuiltInFiles.summaries();
        Layout layout = Catalog.builtIn(all.get(random.nextInt(all.size())).id());
        var memory = new byte[random.nextInt(layout.summary().maxSize() + 9)];
        random.nextBytes(memory);
        Decoded decoded = layout.decode(Bytes.of(memory));
        assertThat(Checks.of(decoded)).doesNotContainNull();
        assertThat(Ranking.of(layout, Bytes.of(memory)).score()).isFinite();
        List<FieldValue> stored =
                decoded.rows().stream().filter(row -> row.raw().isPresent()).toList();
        if (!stored.isEmpty()) {
            Bits bits = stored.get(random.nextInt(stored.size())).field().bits();
            long value = random.nextLong() & bits.max();
            Bytes edited = Editor.store(Bytes.of(memory), bits, value);
            BitSet changed = BitSet.valueOf(memory);
            changed.xor(BitSet.valueOf(edited.toArray()));
            changed.andNot(bits.memoryBits());
            assertThat(bits.get(edited, 0)).isEqualTo(value);
            assertThat(changed.isEmpty()).isTrue();
        }
    }

    @Test
    void aDumpThatIsCutShortMarksTheRestAsMissing() {
        Vector vector = Vector.of(GEN3).getFirst();
        Decoded decoded = Catalog.builtIn(GEN3).decode(vector.bytes().slice(0, 84));
        assertThat(decoded.fields())
                .containsEntry("psnnxt", vector.fields().get("psnnxt"))
                .doesNotContainKey("lsn");
        assertThat(decoded.missing()).contains("lsn", "pd_id").doesNotContain("psnnxt");
        assertThat(decoded.meanings()).containsKey("dest_ip").doesNotContainKeys("local_ip", "macaddress");
        assertThat(decoded.bytes().length()).isEqualTo(256);
        assertThatThrownBy(() -> Editor.set(decoded.layout(), decoded.bytes(), "rdok", "1"))
                .hasMessageContaining("byte 162 is missing");
    }

    @Test
    void aBitLeadsToItsFieldInEitherByteOrder() {
        assertThat(Vector.of(GEN3).getFirst().decoded().at(8 * 128))
                .extracting(FieldValue::name)
                .containsExactly("minrnr_timer", "rnrnak_tmr");
        assertThat(Vector.of("mlx5.qpc").getFirst().decoded().at(7))
                .extracting(FieldValue::name)
                .containsExactly("state");
    }

    @Test
    void textThatDoesNotFitIsRefusedWithTheReason() {
        assertThatThrownBy(() -> Structures.of(GEN3, "ttl=256"))
                .hasMessage("ttl: 0x100 does not fit in 8 bits; the most is 0xff");
        assertThatThrownBy(() -> Structures.of(GEN3, "destpq=1")).hasMessageContaining("did you mean destqp?");
        assertThatThrownBy(() -> Structures.of(GEN3, "dest_ip=10.0.0.1")).hasMessageContaining("only when ipv4");
        assertThatThrownBy(() -> Structures.of(GEN3, "ipv4=1 dest_ip=10.1")).hasMessageContaining("not an IP address");
        assertThatThrownBy(() -> Structures.of(GEN3, "sq_quanta=100")).hasMessageContaining("no value");
        assertThatThrownBy(() -> Structures.of(GEN3, "minrnr_timer=1 rnrnak_tmr=2"))
                .hasMessageContaining("shares its bits");
        assertThatThrownBy(() -> Structures.of("mlx5.qpc", "state=READY")).hasMessageContaining("'READY' is not RST");
    }

    @Test
    void timersAreGivenInMicroseconds() {
        Decoded context = Structures.of(GEN3, "minrnr_timer=12 localacktimeout=14");
        assertThat(context.meanings())
                .containsEntry("minrnr_timer", "640")
                .containsEntry("localacktimeout", "67108.864");
        assertThat(Structures.of(GEN3, "minrnr_timer=0").meanings()).containsEntry("minrnr_timer", "655360");
    }

    @Test
    void twoGenerationsAreComparedByNameAndMeaning() {
        Decoded gen2 = Structures.of("irdma.qpc.roce.gen2", "irdsize=2 ordsize=8 pd_id=70000 destqp=1");
        Decoded gen3 = Structures.of(GEN3, "irdsize_gen3=4 ordsize_gen3=16 pd_id=70000 destqp=2");
        assertThat(Difference.between(gen2, gen3))
                .filteredOn(each -> each.before() != null && each.after() != null)
                .extracting(Difference::name)
                .containsExactly("destqp", "ordsize");
    }

    @Test
    void aChangeOutsideEveryFieldIsNotLost() {
        Decoded before = Structures.of(GEN3, "ttl=1");
        Decoded after = before.layout().decode(before.bytes().with(255, new byte[] {2}));
        assertThat(Difference.between(before, after)).isEmpty();
        assertThat(Difference.unnamedBits(before, after).stream()).containsExactly(8 * 255 + 1);
    }

    @Test
    void copiesSayWhatIsMissing() {
        Layout layout = Catalog.builtIn("mlx4.abi.tso_caps");
        var gap = new BitSet();
        gap.set(5);
        Decoded decoded = layout.decode(Bytes.ofHex("00000100000000").withMissing(gap));
        assertThat(CopyFormat.HEX.of(decoded)).isEqualTo("00 00 01 00 00 ?? 00\n");
        assertThat(CopyFormat.C_ARRAY.of(decoded)).contains("mlx4_abi_tso_caps[7] = {", "0x00 /* missing */,");
        assertThat(CopyFormat.JSON.of(decoded))
                .contains("\"fields\":{\"max_tso\":\"0x10000\"}", "\"missing\":[\"supported_qpts\"]");
        assertThat(CopyFormat.TABLE.of(decoded))
                .contains("max_tso         0x10000  64 KiB\n", "supported_qpts  missing\n");
    }
}
