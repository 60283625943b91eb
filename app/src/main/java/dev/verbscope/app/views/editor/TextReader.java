package dev.verbscope.app.views.editor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.app.debugger.Breakpoints;
import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.app.workbench.widget.EmptyPane;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.WholeText;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** Shows a log, or a scenario too long to edit, around the current line. Only an excerpt is ever held. */
final class TextReader implements View {
    private static final int LINES_EACH_SIDE = 1_000;
    private static final int LONGEST_LINE = 2_000;

    private record Excerpt(long first, String text) {}

    private final Workbench workbench;
    private final Page page;
    private final Latest reads;
    private final EmptyPane root;
    private @Nullable Timeline timeline;
    private boolean loaded;
    private long line = -1;

    TextReader(Workbench workbench) {
        this.workbench = workbench;
        reads = workbench.tasks().latest("Reading the text");
        page = new Page(workbench, Breakpoints.of(workbench)::toggleLine);
        page.area().setEditable(false);
        page.area().setAccessibleText("Text");
        page.area().setOnMouseClicked(click -> {
            if (click.getClickCount() == 2) {
                goToEvent();
            }
        });
        Menus.onContext(
                page.area(),
                () -> List.of(
                        Menus.item("Go to this line's event", this::goToEvent), Menus.item("Copy", page.area()::copy)));
        root = new EmptyPane(Codicons.FILE_CODE, page);
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void show(Moment moment) {
        if (!moment.timeline().equals(timeline)) {
            timeline = moment.timeline();
            loaded = false;
            line = -1;
        }
        String script = moment.timeline().source().script();
        WholeText text = script.isEmpty()
                ? moment.timeline().ability(WholeText.class).orElse(null)
                : () -> new ByteArrayInputStream(script.getBytes(UTF_8));
        if (text == null) {
            root.showEmpty("No text", "A scenario or a log appears here, with the current line marked.");
            return;
        }
        root.showContent();
        long wanted = moment.event() == null ? 0 : moment.event().line();
        if (wanted == line) {
            return;
        }
        line = wanted;
        if (loaded && (wanted == 0 || page.holds(wanted))) {
            reads.cancel();
            page.mark(wanted, 0);
            return;
        }
        reads.replace(
                progress -> {
                    try (InputStream in = text.open()) {
                        return read(in, Math.max(1, wanted - LINES_EACH_SIDE), progress);
                    }
                },
                excerpt -> {
                    loaded = true;
                    page.setExcerpt(excerpt.first(), excerpt.text());
                    page.mark(wanted, 0);
                });
    }

    private static Excerpt read(InputStream in, long first, Progress progress) throws IOException {
        var kept = new ByteArrayOutputStream();
        var block = new byte[1 << 16];
        long line = 1;
        int column = 0;
        try {
            for (int count = in.read(block); count > 0 && line <= first + 2 * LINES_EACH_SIDE; count = in.read(block)) {
                progress.advance(line, first);
                for (int i = 0; i < count && line <= first + 2 * LINES_EACH_SIDE; i++) {
                    if (line >= first && block[i] != '\r' && (column++ < LONGEST_LINE || block[i] == '\n')) {
                        kept.write(block[i]);
                    }
                    if (block[i] == '\n') {
                        line++;
                        column = 0;
                    }
                }
            }
        } catch (EOFException cutShort) {
            // The timeline's status says so; what came before is still worth reading.
        }
        return new Excerpt(first, Words.printable(kept.toString(UTF_8)).stripTrailing());
    }

    /** Goes to the event of the caret's line, or to the last before it. */
    private void goToEvent() {
        Timeline shown = workbench.session().timeline();
        long clicked = page.caretLine();
        Search.Matcher upToLine = Search.matching(EventMask.ALL, event -> event.line() > 0 && event.line() <= clicked);
        workbench
                .tasks()
                .run(
                        "Looking for line " + clicked,
                        progress -> Search.previous(shown, shown.end(), upToLine, progress),
                        found -> found.ifPresent(event -> workbench.session().showEvent(event.index())));
    }
}
