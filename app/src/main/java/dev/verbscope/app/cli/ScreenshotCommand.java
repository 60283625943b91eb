package dev.verbscope.app.cli;

import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Opening;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.SafeFiles;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Timeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code verbscope screenshot}. */
@Command(name = "screenshot", description = "Draw the workbench to a PNG file, with no display.")
final class ScreenshotCommand extends Subcommand {
    private static final Pattern SIZE = Pattern.compile("(\\d{3,4})[xX×](\\d{3,4})");
    private static final int LONGEST_SIDE = 4096;

    enum Theme {
        LIGHT,
        DARK
    }

    @Parameters(
            paramLabel = "FILE",
            arity = "0..1",
            description = "What to open; - reads a stream. Default: the welcome page.")
    private @Nullable String file;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT.png",
            required = true,
            description = "Where to write; - for standard output.")
    private Path output = Path.of("-");

    @Option(names = "--step", paramLabel = "N", description = "The event to show, counted from 1. Default: the last.")
    private @Nullable Long step;

    @Option(names = "--theme", paramLabel = "light|dark", description = "Default: light.")
    private Theme theme = Theme.LIGHT;

    @Option(names = "--size", paramLabel = "WIDTHxHEIGHT", description = "In pixels. Default: 1600x960.")
    private String size = "1600x960";

    @Option(
            names = "--zoom",
            paramLabel = "FACTOR",
            description = "How much larger the type is; presentation mode is 1.5.")
    private double zoom = 1;

    @Option(
            names = "--perspective",
            paramLabel = "NAME",
            description = "debug, monitor, inspect or learn. Default: what suits the file.")
    private String perspective = "";

    @Option(
            names = "--view",
            paramLabel = "ID",
            split = ",",
            description = "Views to bring to the front, such as stats.")
    private List<String> views = new ArrayList<>();

    @Option(
            names = {"--maximise", "--maximize"},
            description = "Let the last --view fill the window.")
    private boolean maximise;

    @Option(
            names = "--select",
            paramLabel = "WORDS",
            description = "Select the first object that these words pick, as in the Devices filter.")
    private String select = "";

    @Override
    public Integer call() throws IOException {
        Matcher sides = SIZE.matcher(size);
        if (!sides.matches()
                || Math.max(Integer.parseInt(sides.group(1)), Integer.parseInt(sides.group(2))) > LONGEST_SIDE) {
            throw new InputException("--size must be like 1366x768, each side from 100 to " + LONGEST_SIDE);
        } else if (!(zoom >= 0.5 && zoom <= 4)) {
            throw new InputException("--zoom must be from 0.5 to 4");
        } else if (output.toString().matches("(?i).*\\.(svg|pdf|jpe?g)")) {
            throw new InputException(
                    output.toString(), "a screenshot is a PNG; in the window, File > Export a picture writes SVG");
        } else if (file != null) {
            refuseToOverwrite(file, output);
        }
        Optional<Opening> source = Optional.ofNullable(file)
                .map(name -> Opening.of(Input.of(name, terminal().in())));
        Optional<Timeline> timeline = source.map(opening -> opening.opener().get());
        var pose = new Window.Pose(
                timeline.map(this::index).orElse(0L),
                theme == Theme.DARK,
                Integer.parseInt(sides.group(1)),
                Integer.parseInt(sides.group(2)),
                zoom,
                perspective,
                views,
                maximise,
                select);
        SafeFiles.Contents png = window().screenshot(
                        source.map(each -> new Opening(each.title(), each.file(), timeline::orElseThrow)), pose);
        write(output, png);
        return DONE;
    }

    private long index(Timeline timeline) {
        terminal().await(timeline);
        if (step == null) {
            return timeline.end() - 1;
        } else if (step < 0 || step > timeline.end()) {
            throw new InputException(
                    timeline.source().title(),
                    "has " + Words.count(timeline.end(), "event") + ", so there is no step " + step);
        }
        return step - 1;
    }
}
