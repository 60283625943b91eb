package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.workbench.Perspective;
import dev.verbscope.app.workbench.Settings;
import dev.verbscope.app.workbench.dock.Arrangement;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where the views stand in each perspective: as designed for the room, or as the user left them for such a source. */
record Layouts(Survey survey, Room room, boolean presenting) {
    private static final String DEBUG = """
            row(17:[devices]
                53:column(64:row(48:column(52:[editor] 48:[rings]) 52:[sequence])
                          36:[events findings stats breakpoints why memory])
                30:column(50:[qpstate] 50:[context]))""";
    private static final String DEBUG_SNUG = """
            row(68:column(61:row(52:[editor devices] 48:[sequence])
                          39:[events findings stats breakpoints why memory])
                32:column(61:[qpstate context] 39:[rings]))""";
    private static final String DEBUG_CRAMPED = """
            row(52:[sequence editor stats] 48:[qpstate rings context events findings why breakpoints memory devices])""";
    private static final String CAPTURE = """
            row(17:[devices]
                53:column(55:[sequence stats] 45:[events breakpoints why])
                30:column(42:[findings] 58:[context qpstate]))""";
    private static final String CAPTURE_SNUG = """
            row(17:[devices] 51:column(58:[sequence stats] 42:[events breakpoints why]) 32:[findings context qpstate])""";
    private static final String MONITOR = """
            row(23:[devices]
                47:column(66:[stats sequence] 34:[events breakpoints editor])
                30:column(54:[qpstate context rings] 46:[findings why]))""";
    private static final String MONITOR_CRAMPED = """
            row(40:[devices findings events why breakpoints] 60:[stats sequence qpstate context rings editor])""";
    private static final String INSPECT = """
            row(27:column(60:[findings] 40:[events editor devices])
                73:row(35:[rings] 65:[context layouts memory]))""";
    private static final String INSPECT_ONE = "row(35:[rings] 65:[context findings layouts devices])";
    private static final String INSPECT_CRAMPED = "[context rings findings events editor layouts memory devices]";
    private static final String LOG = """
            row(50:[findings] 50:column(64:[context rings stats] 36:[events editor devices]))""";
    private static final String LEARN = """
            row(25:[learn]
                35:column(66:[sequence] 34:[events findings why])
                40:column(64:[qpstate context stats editor devices] 36:[rings memory]))""";
    private static final String LEARN_SNUG = """
            row(25:[learn]
                32:column(64:[sequence] 36:[events why])
                43:[qpstate rings context memory stats findings editor devices])""";
    private static final String LEARN_CRAMPED = """
            row(38:[learn] 62:[sequence qpstate rings context memory stats editor events findings why devices])""";

    Arrangement of(Perspective perspective, Settings settings) {
        return settings.get(key(perspective), Arrangement::parse)
                .filter(saved -> !saved.isEmpty())
                .orElseGet(() ->
                        designed(perspective).keeping(view -> !survey.idle().contains(view)));
    }

    Arrangement designed(Perspective perspective) {
        boolean cramped = room == Room.CRAMPED;
        return Arrangement.parse(
                switch (perspective) {
                    case DEBUG -> cramped ? DEBUG_CRAMPED : debug();
                    case MONITOR -> cramped ? MONITOR_CRAMPED : MONITOR;
                    case INSPECT -> inspect();
                    case LEARN -> cramped ? LEARN_CRAMPED : room == Room.SNUG ? LEARN_SNUG : LEARN;
                });
    }

    private String debug() {
        boolean capture = survey.kind() == Survey.Kind.CAPTURE;
        return room == Room.SNUG ? capture ? CAPTURE_SNUG : DEBUG_SNUG : capture ? CAPTURE : DEBUG;
    }

    private String inspect() {
        if (survey.kind() == Survey.Kind.LOG) {
            return LOG;
        } else if (survey.oneQuietDump()) {
            return INSPECT_ONE;
        }
        return room == Room.CRAMPED ? INSPECT_CRAMPED : INSPECT;
    }

    /**
     * Sources that fill different views keep different layouts, so that none inherits a pane that it cannot fill. What
     * suits a small projector is kept apart from what suits the desk.
     */
    String key(Perspective perspective) {
        String first = presenting && room == Room.CRAMPED ? "projected" : "layout";
        return Stream.concat(
                        Stream.of(first, perspective.name(), survey.kind().name()),
                        survey.idle().stream().sorted().map(view -> "no-" + view))
                .collect(Collectors.joining("."))
                .toLowerCase(Locale.ROOT);
    }
}
