package dev.verbscope.app.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.zip.CRC32C;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Input beyond a limit is refused in a few words, by a process with little memory and little time. */
@EnabledOnOs(OS.LINUX)
class LimitsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            tr '\\0' a </dev/zero | verbscope explain - => standard input:1: this line is longer than the limit of 64 MiB
            tr '\\0' a </dev/zero | gzip -1 | verbscope decode - => this line is longer than the limit of 64 MiB
            yes 'ops: []' | verbscope run - => larger than the limit of 64 MiB
            yes 00112233445566778899aabbccddeeff00112233 | verbscope decode - => larger than the limit of 16 MiB
            verbscope explain /dev/zero => a binary dump may be at most 16 MiB
            """)
    void endlessInputIsRefused(String script, String message) throws Exception {
        Invocation refused = Child.run(folder, script);

        assertThat(refused.err()).contains(message);
        assertThat(refused.status()).isEqualTo(Subcommand.BAD_INPUT);
    }

    @Test
    void smallFilesThatStandForMuchAreRefused() throws Exception {
        var expected = new ArrayList<String>();
        expected.add(
                file("alias", "ops: &a [{op: run}]\nabout: &b [*a, *a]\nname: [*b, *b]") + ":2: aliases such as *a");
        expected.add(
                file("deep", "name: x\nops: " + "[".repeat(100_000)) + ":2: lists and maps may nest at most 100 deep");
        expected.add(file("deep-json", "{\"ops\":\n" + "[".repeat(100_000))
                + ":2: lists and maps may nest at most 100 deep");
        expected.add(file("word", "ops: [{op: " + "a".repeat(12_000_000) + "}]") + ":1: unknown op 'aaa");
        expected.add(
                file("repeat", "ops: [{op: repeat, times: 1e6, ops: [{op: repeat, times: 1e6, ops: [{op: run}]}]}]")
                        + ":1: with its repetitions the scenario has more than the limit");
        expected.add(file("qps", "setup: {a: {copies: 1000, qps: 100000}, b: {}}")
                + ":1: a scenario may have at most 262,144 QPs");
        expected.add(file("star", "0000000 0001 0000 0000 0000 0000 0000 0000 0001\n*\nffffff0\n")
                + ":1: this dump is larger than");
        expected.add(file("gdb", "$1 = {0x1 <repeats 99999999 times>}") + ":1: this list is longer than the limit");
        Files.write(folder.resolve("bomb"), recordingOfZeros(300));
        expected.add("bomb: the recording is damaged");

        Invocation refused = Child.run(folder, "verbscope explain *");

        assertThat(refused.err()).contains(expected).hasSizeLessThan(3000);
        assertThat(refused.status()).isEqualTo(Subcommand.BAD_INPUT);
    }

    @Test
    void layoutsThatStandForMuchAreRefused() throws Exception {
        Files.createDirectories(folder.resolve("verbscope/layouts"));
        file("verbscope/layouts/a.yaml", "size: 4\nfields: [{name: x, means: '" + "(".repeat(100_000) + "'}]");
        file("verbscope/layouts/b.yaml", "size: 4\ngroups: {g: [{use: g}, {use: g}]}\nfields: [{use: g}]");
        file(
                "verbscope/layouts/c.yaml",
                "size: 0x100000\nfields: [{name: x, count: 900, stride: 1, fields: [{name: y, count: 900}]}]");

        assertThat(Child.run(folder, "XDG_CONFIG_HOME=$PWD verbscope layouts rxe.queue_buf")
                        .err())
                .contains(
                        "a.yaml:2: an expression may have at most 500",
                        "b.yaml:2: groups nest more than 32",
                        "c.yaml:2: a layout may have at most");
    }

    @Test
    void aLogWithMoreEventsThanMemoryHoldsStopsAndSaysWhere() throws Exception {
        Invocation partial = Child.run(folder, "yes '$1 = {0x1 <repeats 2000000 times>}' | verbscope explain -");

        assertThat(partial.err()).contains("Stopped at line");
        assertThat(partial.status()).isEqualTo(Subcommand.DONE);
    }

    private String file(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
        return name;
    }

    /** A source frame, as docs/recordings.md lays it out, whose section inflates to zeros. */
    private static byte[] recordingOfZeros(int mebibytes) throws IOException {
        var section = new ByteArrayOutputStream();
        try (var deflating = new DeflaterOutputStream(section, new Deflater(Deflater.BEST_SPEED))) {
            var zeros = new byte[1 << 20];
            for (int i = 0; i < mebibytes; i++) {
                deflating.write(zeros);
            }
        }
        var checksum = new CRC32C();
        checksum.update('S');
        checksum.update(section.toByteArray());
        return ByteBuffer.allocate(17 + section.size())
                .put("\u0089VSR\r\n\0\1S".getBytes(ISO_8859_1))
                .putInt(section.size())
                .putInt((int) checksum.getValue())
                .put(section.toByteArray())
                .array();
    }
}
