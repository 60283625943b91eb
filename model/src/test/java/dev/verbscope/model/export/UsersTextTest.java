package dev.verbscope.model.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.diagnose.Evidence;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.timeline.Severity;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Whatever a log said stays text. */
class UsersTextTest {
    @Test
    void aSpreadsheetSeesNoFormulaAndNoExtraCell() throws IOException {
        var out = new ByteArrayOutputStream();
        var csv = new Csv(out);
        csv.row("=1+1", " @SUM(A1)", "-12", "a;=b", "say \"hi\", twice", "two\nlines", "\033[2J");
        csv.flush();

        assertThat(out.toString(UTF_8))
                .isEqualTo("'=1+1,' @SUM(A1),-12,\"a;=b\",\"say \"\"hi\"\", twice\",\"two\nlines\",\\x1b[2J\r\n");
    }

    @Test
    void markdownGainsNoLinkImageMentionOrHeading() {
        Finding finding = Finding.of("a.b", Severity.ERROR, "IBV_WC_GENERAL_ERR in <b>x</b>")
                .fact("![i](http://x/y) _so_ @someone\n# big")
                .evidence(new Evidence("a `b` c", 0, 7, 0, null, ""))
                .build();

        assertThat(MarkdownReport.of(finding).lines())
                .contains(
                        "## IBV_WC_GENERAL_ERR in \\<b\\>x\\</b\\>",
                        "- \\!\\[i\\](http\\://x/y) \\_so\\_ `@someone` \\# big",
                        "- line 7: `` a `b` c ``");
    }
}
