package dev.verbscope.model.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BaseTest {
    @Property(tries = 200, seed = "1")
    void pagedBytesBehaveAsAnArrayDoes(@ForAll long seed) {
        var random = new Random(seed);
        var before = new byte[1 + random.nextInt(3 * Bytes.PAGE)];
        var patch = new byte[random.nextInt(before.length)];
        random.nextBytes(patch);
        int at = random.nextInt(before.length - patch.length + 1);
        byte[] after = before.clone();
        System.arraycopy(patch, 0, after, at, patch.length);

        Bytes original = Bytes.of(before);
        Bytes patched = original.with(at, patch);

        assertThat(patched.toArray()).isEqualTo(after);
        assertThat(original.toArray()).isEqualTo(before);
        assertThat(patched.slice(at, patch.length).toArray()).isEqualTo(patch);
        assertThat(patched.nextDifference(original, 0)).isEqualTo(Arrays.mismatch(before, after));
    }

    @Test
    void aFailedSaveLeavesTheEarlierFileAndNothingElse(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("scenario.yaml"), "earlier");
        assertThatThrownBy(() -> SafeFiles.save(file, out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("No space left on device");
                }))
                .hasMessage(file + ": No space left on device");
        assertThat(file).hasContent("earlier");
        assertThat(folder.toFile().list()).containsExactly("scenario.yaml");
    }

    @Test
    void savingThroughALinkKeepsTheLink(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("real"), "earlier");
        Path link = Files.createSymbolicLink(folder.resolve("link"), file);
        SafeFiles.save(link, "later");
        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("later");
    }

    @Test
    void escapeCodesAreSpelledOut() {
        assertThat(Words.printable("a\033[2J\r\u009b\tb\n")).isEqualTo("a\\x1b[2J\\x0d\\x9b\tb\n");
    }

    @Test
    void aMistypedWordFindsItsNeighbourAndAStrangeOneNone() {
        List<String> known = List.of("length", "opcode", "side");
        assertThat(Words.nearest("Lenght", known)).contains("length");
        assertThat(Words.nearest("zzzzzz", known)).isEmpty();
    }

    @Test
    void quantitiesCarryTheirUnits() {
        assertThat(Quantities.duration(4096L << 17)).isEqualTo("536.9 ms");
        assertThat(Quantities.bytes(3 << 19)).isEqualTo("1.5 MiB");
        assertThat(Quantities.bytes(4097)).isEqualTo("4,097 B");
        assertThat(Quantities.bytes(4096)).isEqualTo("4 KiB");
        assertThat(Quantities.grouped(-1)).isEqualTo("18,446,744,073,709,551,615");
    }

    @Test
    void aShortSharedPageEndsInZeros() {
        var plain = new byte[Bytes.PAGE + 10];
        plain[1] = 7;
        plain[Bytes.PAGE] = 9;
        Bytes shared = Bytes.sharing(new byte[][] {{0, 7}, {9}}, plain.length);
        assertThat(shared.toArray()).isEqualTo(plain);
        assertThat(shared.get(Bytes.PAGE - 1)).isZero();
        assertThat(shared).isEqualTo(Bytes.of(plain));
        assertThat(shared.with(100, new byte[] {1}).nextDifference(shared, 0)).isEqualTo(100);
    }
}
