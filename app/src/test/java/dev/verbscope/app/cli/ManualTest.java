package dev.verbscope.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.verbscope.model.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the manual true: its commands and scenarios are run, and its links followed. */
class ManualTest {
    private static final Pattern COMMAND =
            Pattern.compile("(?m)(?:^ *|\\| )(?:\\./)?verbscope((?: +(?:'[^'\\n]*'|[^\\s#|>']+))*)");
    private static final Pattern WORD = Pattern.compile("'[^']*'|\\S+");

    /** The examples of other commands, and those with these options, need a display, a host or a kernel. */
    private static final Set<String> RUN_HERE =
            Set.of("run", "decode", "layouts", "encode", "rss", "diff", "explain", "export");

    private static final Set<String> NEED_A_HOST = Set.of("--device", "--btf", "device.vsr");

    /** What stands in for the files that the examples name. */
    private static final Map<String, String> FILES = Map.ofEntries(
            Map.entry("FILE", "rxe/tools/loss.pcap"),
            Map.entry("FILE...", "rxe/tools/loss.pcap"),
            Map.entry("trace.pcap", "rxe/tools/loss.pcap"),
            Map.entry("kern.log", "dumps/dmesg-sequence.txt"),
            Map.entry("job-1234.out", "dumps/dmesg.txt"),
            Map.entry("client.log", "dumps/dmesg.txt"),
            Map.entry("server.log", "dumps/dmesg-T.txt"),
            Map.entry("ctx.bin", "rxe/tools/ring-a-rq.bin"),
            Map.entry("night.vsr", "version-1/recording.vsr"));

    @TempDir
    Path scratch;

    static Stream<Path> pages() {
        return Stream.concat(
                Stream.of(TestData.root().resolve("README.md")), TestData.files("../docs", ".md").stream());
    }

    private static List<String> blocks(Path page, String language) throws IOException {
        return Pattern.compile("(?s)```" + language + "\\n(.*?)```")
                .matcher(Files.readString(page))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyCommandWorksOrAtLeastParsesIfItNeedsAHost(Path page) throws IOException {
        byte[] log = Files.readAllBytes(TestData.path("dumps/dmesg.txt"));
        for (MatchResult example :
                COMMAND.matcher(String.join("", blocks(page, "sh"))).results().toList()) {
            List<String> words = WORD.matcher(example.group(1))
                    .results()
                    .map(word -> word.group().replace("'", ""))
                    .toList();
            if (!words.isEmpty()
                    && RUN_HERE.contains(words.getFirst())
                    && words.stream().noneMatch(NEED_A_HOST::contains)) {
                Invocation run = Invocation.withInput(log, withRealFiles(words));
                int worst = words.getFirst().equals("diff") ? Subcommand.DIFFERENT : Subcommand.DONE;
                assertThat(run.status())
                        .as("%s: %s", example.group(), run.err())
                        .isBetween(0, worst);
            } else {
                assertThatCode(() -> Cli.grammar().parseArgs(words.toArray(String[]::new)))
                        .as(example.group())
                        .doesNotThrowAnyException();
            }
        }
    }

    private Object[] withRealFiles(List<String> words) {
        var args = new ArrayList<Object>();
        String previous = "";
        for (String word : words) {
            if (Set.of("-o", "--pcap", "--record").contains(previous)) {
                args.add(scratch.resolve(word));
            } else if (word.equals("\"$HEX\"")) {
                args.add("00".repeat(232));
            } else if (FILES.containsKey(word)) {
                args.add(TestData.path(FILES.get(word)));
            } else {
                args.add(
                        word.contains("/") && Files.exists(TestData.root().resolve(word))
                                ? TestData.root().resolve(word)
                                : word);
            }
            previous = word;
        }
        return args.toArray();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyScenarioRuns(Path page) throws IOException {
        for (String text : blocks(page, "yaml")) {
            if (text.lines().anyMatch(line -> line.startsWith("ops:"))) {
                Invocation run = Invocation.withInput(text, "run", "-");
                assertThat(run.status()).as("%s%s", text, run.err()).isZero();
            }
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsToAFile(Path page) throws IOException {
        Stream<Path> targets = Pattern.compile("]\\((?!https?:)([^)#]+)[^)]*\\)")
                .matcher(Files.readString(page))
                .results()
                .map(link -> page.resolveSibling(link.group(1)));
        assertThat(targets).allMatch(Files::exists, "exists");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkToASectionLeadsToAHeading(Path page) throws IOException {
        for (MatchResult link : Pattern.compile("]\\((?!https?:)([^)#]*)#([^)]+)\\)")
                .matcher(Files.readString(page))
                .results()
                .toList()) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            Stream<String> anchors = Files.readAllLines(target).stream()
                    .filter(line -> line.startsWith("#"))
                    .map(line -> line.toLowerCase(Locale.ROOT)
                            .replaceAll("^#+ |[^\\w -]", "")
                            .replace(' ', '-'));
            assertThat(anchors).as("the headings of %s", target).contains(link.group(2));
        }
    }
}
