package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.workbench.Perspective;
import dev.verbscope.app.workbench.Settings;
import dev.verbscope.app.workbench.dock.Arrangement;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where the views stand in each perspective: as designed, or as the user left them for that kind of source. */
final class Layouts {
    private static final String DEBUG = """
            row(17:[devices]
                53:column(64:row(48:column(52:[editor] 48:[rings]) 52:[sequence])
                          36:[events findings stats breakpoints why memory])
                30:column(47:[qpstate] 53:[context]))""";
    private static final String CAPTURE = """
            row(17:[devices]
                53:column(55:[sequence stats] 45:[events breakpoints why])
                30:column(42:[findings] 58:[context qpstate]))""";
    private static final String MONITOR = """
            row(23:[devices]
                47:column(66:[stats sequence] 34:[events breakpoints editor])
                30:column(50:[qpstate context rings] 50:[findings why]))""";
    private static final String INSPECT = """
            row(19:[devices]
                81:column(74:row(35:[rings] 65:[context layouts memory]) 26:row(50:[events editor] 50:[findings])))""";
    private static final String LOG = """
            row(50:[findings] 50:column(60:[context rings stats] 40:[events editor devices]))""";
    private static final String LEARN = """
            row(27:[learn]
                73:column(58:row(52:[sequence editor] 48:[qpstate context devices])
                          42:row(52:[events findings why] 48:[rings memory stats])))""";

    private Layouts() {}

    static Arrangement of(Perspective perspective, Survey survey, Settings settings) {
        return settings.get(key(perspective, survey), Arrangement::parse)
                .filter(saved -> !saved.isEmpty())
                .orElseGet(() -> designed(perspective, survey)
                        .keeping(view -> !survey.idle().contains(view)));
    }

    static Arrangement designed(Perspective perspective, Survey survey) {
        return Arrangement.parse(
                switch (perspective) {
                    case DEBUG -> survey.kind() == Survey.Kind.CAPTURE ? CAPTURE : DEBUG;
                    case MONITOR -> MONITOR;
                    case INSPECT -> survey.kind() == Survey.Kind.LOG ? LOG : INSPECT;
                    case LEARN -> LEARN;
                });
    }

    /** Sources that fill different views keep different layouts, so that none inherits a pane that it cannot fill. */
    static String key(Perspective perspective, Survey survey) {
        return Stream.concat(
                        Stream.of("layout", perspective.name(), survey.kind().name()),
                        survey.idle().stream().sorted().map(view -> "no-" + view))
                .collect(Collectors.joining("."))
                .toLowerCase(Locale.ROOT);
    }
}
