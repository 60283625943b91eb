package dev.verbscope.backends.capture.dump;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import dev.verbscope.model.base.Quantities;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The dumps that real tools printed, as they are and as people pass them on. */
class SpellingsTest {
    private static final JsonNode EXPECTED = JsonMapper.shared().readTree(TestData.path("dumps/expected.json"));
    private static final Map<String, UnaryOperator<String>> HABITS = Map.of(
            "CRLF",
            text -> text.replace("\n", "\r\n"),
            "quoted twice",
            text -> each(text, line -> "> > " + line),
            "indented",
            text -> each(text, line -> "\t  " + line),
            "double spaced",
            text -> text.replace("\n", "\n\n"),
            "in a mail",
            text -> "\ufeffHi,\n\ncommit 3f2a9c1d0b7e breaks it:\n```\n" + text + "```\nThanks, 2 of 10 failed",
            "spaces folded",
            text -> each(text, line -> line.replaceAll("[ \t]+", " ").strip()),
            "from a browser",
            text -> text.replace(' ', '\u00a0'),
            "coloured",
            text -> each(text, line -> "\033[32m" + line.replaceFirst(" ", "\033[0m ")),
            "from a host",
            text -> text.contains("WQE") || text.contains("{") || text.indexOf(' ') < 0 || text.contains("0x")
                    ? text
                    : each(text, line -> "node07: " + line),
            "no last newline",
            String::stripTrailing);

    static Stream<String> files() {
        return EXPECTED.propertyNames().stream();
    }

    private static String each(String text, UnaryOperator<String> change) {
        return text.lines().map(change).collect(Collectors.joining("\n", "", "\n"));
    }

    private static String text(String file) throws IOException {
        return Files.readString(TestData.path("dumps/" + file), UTF_8);
    }

    private static List<String> expected(String file, String key) {
        return EXPECTED.get(file)
                .get("dumps")
                .valueStream()
                .map(dump -> dump.path(key).asString(""))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("files")
    void givesTheBytesAndLayoutThatWereDumped(String file) throws IOException {
        List<Dump> dumps = Texts.dumps(text(file));

        assertThat(dumps).map(dump -> dump.structure().bytes().hex()).isEqualTo(expected(file, "hex"));
        assertThat(dumps).map(Dump::prefix).isEqualTo(expected(file, "prefix"));
        assertThat(dumps)
                .map(dump -> dump.address().isEmpty()
                        ? ""
                        : Quantities.hex(dump.address().getAsLong()))
                .isEqualTo(expected(file, "address"));
        assertThat(dumps)
                .allMatch(dump ->
                        dump.spelling().certain() && dump.structure().bytes().complete());
        for (int index = 0; index < dumps.size(); index++) {
            Dump dump = dumps.get(index);
            String layout = expected(file, "layout").get(index);
            assertThat(dump.structure().guessed() || !dump.prefix().isEmpty())
                    .as("a guess is marked")
                    .isTrue();
            assertThat(Stream.concat(Stream.of(dump.structure().layout()), dump.structure().rivals().stream()))
                    .contains(layout);
            if (!dump.prefix().isEmpty()) {
                assertThat(dump.structure().layout()).isEqualTo(layout);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void readsTheSameHoweverItWasPassedOn(String file) throws IOException {
        String text = text(file);
        HABITS.forEach((habit, change) ->
                assertThat(Texts.hex(change.apply(text))).as(habit).isEqualTo(expected(file, "hex")));
    }

    @ParameterizedTest
    @MethodSource("files")
    void neverInventsBytesWhereverTheTextIsCut(String file) throws IOException {
        String text = text(file);
        List<String> whole = expected(file, "hex");
        // From the third line on: the first row's first digits alone do not yet say how wide a word is.
        int from = text.indexOf('\n', text.indexOf('\n') + 1);
        for (int cut = from; cut < text.length(); cut += 7) {
            List<Dump> dumps = Texts.dumps(text.substring(0, cut).getBytes(UTF_8), Texts.asAnyLayout());
            for (int index = 0; index < dumps.size(); index++) {
                assertThat(whole.get(index))
                        .as("cut at %d", cut)
                        .startsWith(dumps.get(index).structure().bytes().hex());
            }
        }
    }
}
