package dev.verbscope.model.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.model.TestData;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UserLayoutsTest {
    private static final String HEAD =
            "size: 8\nword: be32\nfields:\n  - {name: kind, at: 0, bits: \"31:28\", enum: {1: ONE}}\n";

    @TempDir
    Path folder;

    private Catalog with(String name, String text) {
        SafeFiles.save(folder.resolve(name), text);
        return new Catalog(folder);
    }

    private void assertMistake(String entry, int line, String reason) {
        Catalog catalog = with("acme.ctx.yaml", HEAD + entry + "\n");
        assertThat(catalog.problems()).singleElement().satisfies(problem -> {
            assertThat(problem.reason()).contains(reason);
            assertThat(problem.line()).as(reason).isEqualTo(line);
        });
        assertThatThrownBy(() -> catalog.get("acme.ctx")).hasMessageContaining("acme.ctx.yaml:" + line);
    }

    @Test
    void anExplanationOverSeveralLinesIsShownOnOne() {
        Catalog catalog = with("acme.yaml", """
                size: 4
                doc: |
                  First,
                  second.
                fields: [{name: a, at: 0}]
                """);

        assertThat(catalog.get("acme").doc()).isEqualTo("First, second.");
    }

    @Test
    void nextYearsFieldIsAddedToABuiltInLayout() {
        Catalog catalog = with("mine.yaml", """
                id: irdma.qpc.roce.gen3
                size: 256
                fields:
                  - {use: irdma.qpc.roce.gen3}
                  - {name: new_limit, at: 248, word: le64, bits: 7:0, when: use_srq == 0}
                """);
        Vector vector = Vector.of("irdma.qpc.roce.gen3").getFirst();
        Layout layout = catalog.get(vector.layout());
        assertThat(layout.decode(vector.bytes().with(248, new byte[] {9})).fields())
                .containsAllEntriesOf(vector.fields())
                .containsEntry("new_limit", "0x9");
        assertThat(layout.summary().logPrefixes()).containsExactly("WQE: QP_HOST ROCE CTX WQE");
        assertThat(layout.kind()).isEqualTo(Layout.Kind.QP_CONTEXT);
        assertThat(Catalog.builtIn(vector.layout()).field("new_limit")).isEmpty();
    }

    @Test
    void aFileAsPeopleSaveItReadsTheSame() {
        String saved = "\ufeff# mine\n\n" + HEAD.indent(2).replace("be32", "BE32") + "\n\n";
        Layout layout = with("acme.ctx.YML", saved.replace("\n", "\r\n")).get("acme.ctx");
        assertThat(layout.decode(Bytes.ofHex("1000000000000000")).meanings()).containsEntry("kind", "ONE");
    }

    @Test
    void eachMistakeIsReportedAtItsLine() {
        assertMistake("  - {name: x, at: 4, bit: 3}", 5, "did you mean bits?");
        assertMistake("  - {name: x, at: 6}", 5, "ends beyond the layout's 8 bytes");
        assertMistake("  - {name: x, at: 4, bits: 32}", 5, "beyond the 32 bits");
        assertMistake("  - {name: x, at: 4, bits: \"0:7\"}", 5, "high first");
        assertMistake("  - {name: x, at: 4, bits: 7-0}", 5, "high:low");
        assertMistake("  - {name: kind, at: 4}", 5, "already a field");
        assertMistake("  - name: x\n    at: 4\n    when: knid == ONE", 7, "did you mean kind?");
        assertMistake("  - {name: x, at: 4, when: kind == TWO}", 5, "no value named TWO");
        assertMistake("  - {name: x, at: 4, means: 4 <<}", 5, "found the end");
        assertMistake("  - {name: x, at: 4, doc: one, two}", 5, "needs quotes");
        assertMistake("  - {name: x, at: 4, enum: nope}", 5, "no enum 'nope'");
        assertMistake("  - {name: x, at: 4, as: ip, bits: \"3:0\"}", 5, "whole bytes");
        assertMistake("\t- {name: x, at: 4}", 5, "not valid YAML");
        assertMistake("  - {use: loop}\ngroups:\n  loop:\n    - {use: loop}", 8, "use itself");
    }

    @Test
    void aLayoutThatWouldExpandWithoutBoundIsRefused() {
        String bomb =
                "size: 1048576\nfields:\n  - {name: a, count: 500000, stride: 1, fields: [{name: b, at: 0, word: u8, count: 500000}]}\n";
        assertThat(with("big.yaml", bomb).problems().getFirst()).hasMessageContaining("at most 100000 fields");
    }

    @Test
    void aBrokenFileSpoilsNoOther() {
        SafeFiles.save(folder.resolve("bad.yaml"), "size: [");
        Catalog catalog = with("good.yaml", HEAD);
        assertThat(catalog.problems()).hasSize(1);
        assertThat(catalog.summaries())
                .extracting(Layout.Summary::id)
                .contains("good", "rxe.cqe")
                .doesNotContain("bad");
    }

    @Test
    void savingAFileReloadsItEvenInAFolderMadeLater() throws IOException, InterruptedException {
        var catalog = new Catalog(folder.resolve("layouts"));
        var reloads = new Semaphore(0);
        Runnable stop = catalog.watch(reloads::release);
        try {
            SafeFiles.save(Files.createDirectory(catalog.folder()).resolve("acme.yaml"), HEAD);
            assertThat(reloads.tryAcquire(30, TimeUnit.SECONDS)).isTrue();
            assertThat(catalog.get("acme").field("extra")).isEmpty();
            SafeFiles.save(catalog.folder().resolve("acme.yaml"), HEAD + "  - {name: extra, at: 4}\n");
            assertThat(reloads.tryAcquire(30, TimeUnit.SECONDS)).isTrue();
            assertThat(catalog.get("acme").field("extra")).isPresent();
        } finally {
            stop.run();
        }
    }

    @Test
    void theManualsExamplesAreValid() throws IOException {
        String manual = Files.readString(TestData.root().resolve("docs/layouts.md"));
        List<MatchResult> examples = Pattern.compile("(?s)```yaml\n(.*?)```")
                .matcher(manual)
                .results()
                .toList();
        examples.forEach(example -> SafeFiles.save(folder.resolve(example.start() + ".yaml"), example.group(1)));
        var catalog = new Catalog(folder);
        assertThat(catalog.problems()).isEmpty();
        assertThat(catalog.get("irdma.qpc.roce.gen3").field("next_years_limit")).isPresent();
        assertThat(catalog.get("acme.cqe")
                        .decode(Bytes.ofHex("00000011000c00000000000000000002"))
                        .meanings())
                .containsEntry("length", "4096")
                .containsEntry("flags", "SOLICITED");
    }
}
