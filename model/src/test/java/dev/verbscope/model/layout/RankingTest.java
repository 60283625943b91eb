package dev.verbscope.model.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.base.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RankingTest {
    private Catalog catalog;

    @BeforeEach
    void withoutTheUsersLayouts(@TempDir Path folder) {
        catalog = new Catalog(folder);
    }

    private List<String> ranked(Bytes bytes) {
        return Ranking.of(catalog, bytes).stream()
                .map(each -> each.layout().id())
                .toList();
    }

    private static List<Vector> realistic(String pattern) {
        return Vector.all().stream()
                .filter(each -> each.realistic() && each.layout().matches(pattern))
                .toList();
    }

    @Test
    void contextsCommandsAndCompletionsAreRecognisedFromTheirBytesAlone() {
        for (Vector vector : realistic("[^@]*(qpc|cqe|cqp|wqe)[^@]*")) {
            assertThat(ranked(vector.bytes()).getFirst()).isEqualTo(vector.layout());
        }
    }

    @Test
    void whereBytesCannotDecideTheRightLayoutIsStillNearTheTop() {
        for (Vector vector : realistic(".*")) {
            assertThat(ranked(vector.bytes()).indexOf(vector.layout()))
                    .as(vector.layout())
                    .isBetween(0, 5);
        }
    }

    @Test
    void theWrongByteOrderScoresLower() {
        for (Vector vector : realistic(".*(qpc|cqe).*")) {
            for (int group : new int[] {4, 8}) {
                var swapped = new byte[vector.bytes().length()];
                for (int at = 0; at < swapped.length; at++) {
                    swapped[at] = (byte) vector.bytes().get(at ^ (group - 1));
                }
                assertThat(Ranking.of(catalog, Bytes.of(swapped)).getFirst().score())
                        .as(vector.layout() + " as " + ranked(Bytes.of(swapped)).getFirst())
                        .isLessThan(
                                Ranking.of(catalog, vector.bytes()).getFirst().score());
            }
        }
    }

    @Test
    void aContextThatIsCutShortIsStillRecognised() {
        Ranking.Candidate best = Ranking.of(
                        catalog, Vector.of("irdma.qpc.iwarp").getFirst().bytes().slice(0, 176))
                .getFirst();
        assertThat(best.layout().id()).isEqualTo("irdma.qpc.iwarp");
    }

    @Test
    void noiseFitsNoContextWell() {
        var noise = new byte[256];
        new Random(1).nextBytes(noise);
        double real = Ranking.of(catalog, Vector.of("hns.qpc").getFirst().bytes())
                .getFirst()
                .score();
        assertThat(Ranking.of(catalog, Bytes.of(noise)).getFirst().score()).isLessThan(real / 2);
    }
}
