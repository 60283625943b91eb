package dev.verbscope.app.workbench.dock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import javafx.geometry.Side;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ArrangementTest {
    private static final Arrangement START = Arrangement.parse("row(20:[a] 80:column(60:[b c*] 40:[d e f]))");

    @Test
    void aGroupThatEmptiesGivesUpItsPlace() {
        assertThat(START.keeping(view -> !view.equals("b") && !view.equals("c")))
                .hasToString("row(20:[a] 80:[d* e f])");
    }

    @Test
    void aViewDroppedAtASideSplitsThatGroup() {
        assertThat(START.moving("c", "a", Side.TOP, ""))
                .hasToString("row(20:column(50:[c] 50:[a]) 80:column(60:[b] 40:[d* e f]))");
        assertThat(START.moving("c", "c", Side.RIGHT, ""))
                .hasToString("row(20:[a] 80:column(60:row(50:[b] 50:[c]) 40:[d* e f]))");
    }

    @Test
    void tabsCanBePutInAnotherOrder() {
        assertThat(START.moving("d", "d", null, "f").groupOf("d").orElseThrow().views())
                .containsExactly("e", "d", "f");
        assertThat(START.moving("f", "d", null, "d").groupOf("d").orElseThrow().views())
                .containsExactly("f", "d", "e");
    }

    @Test
    void damagedTextIsRefused() {
        for (String text : List.of("", "row(", "row(0:[a])", "[a a]", "[a] [b]", "row(x:[a])", "row(1:".repeat(9000))) {
            assertThatIllegalArgumentException().isThrownBy(() -> Arrangement.parse(text));
        }
    }

    @Property(tries = 200, seed = "1")
    void noMoveLosesAViewAndEveryResultReadsBack(@ForAll @Size(max = 12) List<Integer> moves) {
        Arrangement arrangement = START;
        for (int move : moves) {
            int choice = Math.floorMod(move, 6 * 6 * 5);
            Side side = choice / 36 == 4 ? null : Side.values()[choice / 36];
            arrangement = arrangement.moving(
                    Character.toString('a' + choice % 6), Character.toString('a' + choice / 6 % 6), side, "e");
        }
        assertThat(arrangement.groups().stream().flatMap(group -> group.views().stream()))
                .containsExactlyInAnyOrder("a", "b", "c", "d", "e", "f");
        assertThat(Arrangement.parse(arrangement.toString())).isEqualTo(arrangement);
    }
}
