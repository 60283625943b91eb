package dev.verbscope.app.open;

import dev.verbscope.backends.sim.Simulation;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.timeline.Timeline;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens any input as a timeline, by what is in it. */
public final class Sources {
    private Sources() {}

    /** In the order tried. Those known by their first bytes come first, since a live pipe must not be waited for. */
    private static List<Format> formats() {
        return List.of(
                new RecordingFormat(), new CaptureFormat(), new ScenarioFormat(), new ListingFormat(), new LogFormat());
    }

    /** Whether the input would open as a log or as raw bytes. Nothing is taken from it. */
    public static boolean isLog(Input input) {
        return formats().stream().allMatch(format -> format instanceof LogFormat || !format.recognises(input));
    }

    /** Whether a command line's argument names a file that holds a recording. */
    public static boolean isRecording(String file) {
        if (file.equals("-") || !new File(file).isFile()) {
            return false;
        }
        try (Input input = Input.of(Path.of(file))) {
            return new RecordingFormat().recognises(input);
        }
    }

    /**
     * Starts simulating a scenario, on the engine that it names unless one is given.
     *
     * @throws InputException with the line, if the scenario is wrong
     */
    public static Timeline simulate(String name, String text, @Nullable String engine) {
        return Simulation.start(name, text, engine);
    }

    /**
     * Takes the input over. This may wait for a pipe's first bytes; the rest loads in the background.
     *
     * @throws InputException if the input cannot be read, or is nothing that we know
     */
    public static Timeline open(Input input) {
        try {
            for (Format format : formats()) {
                if (format.recognises(input)) {
                    return format.open(input);
                }
            }
            throw new InputException("not a scenario, dump, log, capture or recording");
        } catch (InputException e) {
            input.close();
            throw e.in(input.name());
        }
    }
}
