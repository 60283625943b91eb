package dev.verbscope.backends.capture.dump;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What xxd, od, hexdump and gdb printed with their rarer options. */
class ToolOptionsTest {
    static Stream<Arguments> printed() {
        String row = "  10" + "  00".repeat(15) + "\n        020" + "  \\0".repeat(15) + "\n";
        return Stream.of(
                Arguments.of(
                        "od -Ad -tx8",
                        "0000000 94839900ffb4be4f 260fe5d44fd0f7c6\n0000016\n",
                        "4fbeb4ff00998394c6f7d04fd4e50f26"),
                Arguments.of(
                        "od -Ad -tx8",
                        "0000000 1505bbccf39bc795 0000000087e33785\n0000012\n",
                        "95c79bf3ccbb05158537e387"),
                Arguments.of("od -d", "0000000 35768     7  4743     0\n0000010\n", "b88b070087120000"),
                Arguments.of("od -tx1 -tc", "0000000" + row + "*\n0000060\n", ("10" + "00".repeat(15)).repeat(3)),
                Arguments.of(
                        "xxd -g4", "00000000: 00000001 00000000                    ........\n", "0000000100000000"),
                Arguments.of(
                        "xxd -e -g2",
                        "00000000: 0020 0000 0000 0000                       .......\n",
                        "2000000000000000"),
                Arguments.of("xxd -e -g8", """
                        00000000: 1aae6293196de9f4 6b8b998c5b44f5af  ..m..b....D[...k
                        00000010:   a36ddaba929a7e                   ~....m.
                        """, "f4e96d199362ae1aaff5445b8c998b6b7e9a92bada6da3"),
                Arguments.of(
                        "od, big",
                        "$ od -tx4 --endian=big f\n0000000 01020304 05060708\n0000010\n",
                        "0102030405060708"),
                Arguments.of(
                        "od, one word", "a@b:~$ head -c8 f | od -An -tx8\n 0807060504030201\n", "0102030405060708"),
                Arguments.of("od, a word a line", "od -An -w4 -tx4 f\n 04030201\n 08070605\n", "0102030405060708"),
                Arguments.of("od, no offsets", "# od -An -tx4 f\n 04030201 08070605\n", "0102030405060708"),
                Arguments.of(
                        "xxd -e -g2, no letters",
                        "$ xxd -e -g2 f\n```\n00000000: 0201 0403 0605 0807" + " ".repeat(22) + "........\n",
                        "0102030405060708"),
                Arguments.of(
                        "xxd, after other commands",
                        "$ od --endian=little f; xxd f\n00000000: 0102 0304 0506 0708" + " ".repeat(22) + "........\n",
                        "0102030405060708"),
                Arguments.of(
                        "prose",
                        "I ran xxd -e on it, and then\n00000000: 0102 0304 0506 0708" + " ".repeat(22) + "........\n",
                        "0102030405060708"),
                Arguments.of(
                        "xxd, with a backtick last",
                        "00000000: 6331 2032 6160 2a60" + " ".repeat(22) + "c1 2a`*`\n",
                        "6331203261602a60"),
                Arguments.of("od, in backticks", "`0000000 01 02 03 04 05 06 07 08`\n", "0102030405060708"),
                Arguments.of(
                        "the kernel, wrapped before its last byte and its characters",
                        """
                        > [  12.000000] 00000000: 00 b9 00 a5 00 70 24 00 00 2e d2 03 00 9c 00
                        > 01  .....p$.........
                        > [  12.000016] 00000010: 8e 1c 00 00 00 00 00 00 00 3b 00 00 00 df 00
                        > 02  .........;......
                        """,
                        "00b900a500702400002ed203009c00018e1c000000000000003b000000df0002"),
                Arguments.of("od -Ax -tx4 | cat -n", """
                        1\t000000 00000001 00000000 00000000 00000000
                        2\t*
                        3\t000020 00000000 00000100
                        4\t000028
                        """, ("01" + "00".repeat(15)).repeat(2) + "0000000000010000"),
                Arguments.of("gdb x/2xw", "0x5be0 <b48>:\t0xe4b89877\t0xb32f627a\n", "7798b8e47a622fb3"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("printed")
    void theBytesAreThoseThatTheToolWasGiven(String tool, String text, String hex) {
        assertThat(Texts.hex(text)).as(tool).containsExactly(hex);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0x77a8 <b98>:\t99\t42\t49\t98\t46\t60\t52\t32",
                "0x9370 <b147>:\t0265\t0101",
                "0000000  32  48  56  52  52  56  62  49  32  98  98  32  32  52  98  60\n0000020",
                "0000000   42   98   54   52   53   60   62   32\n0000010",
                "0000000 217 265 342 237 315 252 245 300   m   : 300 316   #   Z   d 233\n0000020"
            })
    void decimalAndCharactersAreNotTakenForHex(String text) {
        assertThat(Texts.dumps(text)).isEmpty();
    }

    @Test
    void aListThatDoesNotShowHowWideItsNumbersAreSaysSo() {
        assertThat(note("$72 = {0x41, 0x0 <repeats 127 times>}")).contains("how wide");
        assertThat(note("$72 = {0x00000041, 0x00000000 <repeats 127 times>}")).doesNotContain("how wide");
    }

    private static String note(String text) {
        return Texts.dumps(text).getFirst().structure().note();
    }

    @Test
    void anAddressIsNoOffsetWhateverRowsFollowIt() {
        String row = ": 00d634cb21ba0044 0000000000000000\n";

        assertThat(Texts.dumps(
                        "WQE: QP_HOST ROCE CTX WQE ffffffffffffffff" + row + "WQE: QP_HOST ROCE CTX WQE 0x7f" + row))
                .map(dump -> dump.address().orElseThrow())
                .containsExactly(-1L);
    }
}
