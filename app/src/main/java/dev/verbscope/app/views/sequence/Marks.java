package dev.verbscope.app.views.sequence;

import dev.verbscope.app.debugger.Looks;
import dev.verbscope.app.workbench.drawing.Outline;
import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.app.workbench.drawing.Pen;
import dev.verbscope.app.workbench.drawing.Type;
import dev.verbscope.app.workbench.session.Clock;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import java.util.List;
import javafx.geometry.HPos;
import javafx.scene.paint.Color;

/** Paints each row's symbol, label and time. */
final class Marks {
    private final Arrows arrows;
    private final Sheet sheet;
    private final Grid grid;
    private final LadderDrawing drawing;
    private final Ladder ladder;
    private final Pen pen;
    private final Palette palette;

    Marks(Sheet sheet, Arrows arrows) {
        this.sheet = sheet;
        this.arrows = arrows;
        grid = sheet.grid();
        drawing = sheet.drawing();
        ladder = drawing.ladder();
        pen = sheet.pen();
        palette = pen.palette();
    }

    void paint() {
        String lastTime = "";
        for (Rung rung : ladder.rungs()) {
            if (!drawing.futureShown() && rung.top() >= drawing.now()) {
                break;
            }
            if (rung.event().kind() == EventKind.TIMER) {
                wait(rung);
            }
            if (sheet.inSight(rung.top(), rung.top())) {
                row(rung);
                lastTime = time(rung, lastTime);
            }
        }
    }

    private String time(Rung rung, String last) {
        if (grid.left() == 0
                || rung.height() * drawing.rowHeight() < Sheet.HEIGHT_FOR_LABELS
                || !rung.event().hasTime()) {
            return last;
        }
        String time = Clock.of(ladder.source(), rung.event());
        if (!time.equals(last)) {
            pen.text(
                    time,
                    grid.left() - 4,
                    grid.y(rung.middle()),
                    HPos.RIGHT,
                    Type.SMALL,
                    sheet.ink(palette.muted(), rung.middle()));
        }
        return time;
    }

    /** A timer's wait, along its lifeline from the event that started it. */
    private void wait(Rung timer) {
        double from = ladder.positionOf(timer.event().cause());
        if (timer.event().cause() != Event.NO_CAUSE && timer.lane() >= 0 && sheet.inSight(from, timer.middle())) {
            double x = grid.x(timer.lane()) + (labelsRight(timer) ? 4 : -4);
            pen.line(
                    x,
                    grid.y(from),
                    x,
                    grid.y(timer.middle()),
                    new Outline(sheet.ink(palette.warning(), timer.middle()), 1.5, true));
        }
    }

    private boolean labelsRight(Rung rung) {
        int count = ladder.lanes().size();
        if (count == 2) {
            return rung.lane() == 1;
        }
        // Away from the packet's own arrow, where there is room.
        boolean away = rung.farLane() < rung.lane();
        double room = away ? pen.width() - grid.x(rung.lane()) : grid.x(rung.lane()) - grid.left();
        return room > 90 ? away : !away;
    }

    private void row(Rung rung) {
        Event event = rung.event();
        if (arrows.reaches(rung)) {
            return;
        }
        double x = grid.x(rung.lane());
        double y = grid.y(rung.middle());
        Color tone = sheet.ink(tone(event), rung.middle());
        double size = Math.clamp(drawing.rowHeight() * 0.16, 1.5, 3.5);
        switch (event.kind()) {
            case DROP -> sheet.cross(x, y, tone);
            case TIMER -> clock(x, y, 1.7 * size, tone);
            case POST -> pen.fillRect(x - size, y - size, 2 * size, 2 * size, tone);
            case COMPLETION ->
                pen.polygon(tone, x, y - 1.5 * size, x + 1.5 * size, y, x, y + 1.5 * size, x - 1.5 * size, y);
            case GAP, NOTE -> pen.line(grid.left(), y, pen.width(), y, Outline.dashed(tone));
            case DELIVERY -> pen.arrowHead(grid.x(rung.farLane()), y, x, y, sheet.headLength() - 1, tone);
            case PACKET -> {}
            default -> pen.dot(x, y, size, tone);
        }
        if (drawing.rowHeight() * rung.height() >= Sheet.HEIGHT_FOR_LABELS) {
            label(rung, x, y, tone);
        }
    }

    private Color tone(Event event) {
        return switch (event.kind()) {
            case PACKET -> Looks.colour(event.severity(), palette, palette.text());
            case COMPLETION -> Looks.colour(event.severity(), palette, palette.success());
            case TIMER, GAP -> Looks.colour(event.severity(), palette, palette.warning());
            default -> Looks.colour(event.severity(), palette, palette.muted());
        };
    }

    private void clock(double x, double y, double radius, Color colour) {
        pen.dot(x, y, radius, palette.background());
        pen.strokeRect(x - radius, y - radius, 2 * radius, 2 * radius, radius, Outline.of(colour, 1.3));
        pen.polyline(Outline.of(colour, 1.2), x, y - radius * 0.6, x, y, x + radius * 0.5, y);
    }

    private void label(Rung rung, double x, double y, Color tone) {
        EventKind kind = rung.event().kind();
        boolean boxed = kind == EventKind.COMPLETION || kind == EventKind.ASYNC_EVENT || kind == EventKind.REFUSED;
        Type type = boxed
                ? Type.SMALL_BOLD
                : kind == EventKind.DELIVERY || drawing.rowHeight() < 17 || pen.width() < 380 ? Type.SMALL : Type.BODY;
        if (arrows.isLevel(rung) && sheet.labelsOnArrows()) {
            double far = grid.farX(rung, null);
            String text = fitted(rung, type, Math.max(120, Math.abs(far - x) - 12));
            double start = far > x ? x + 8 : x - 8 - type.width(text);
            start = Math.max(grid.left() + 2, Math.min(start, pen.width() - type.width(text) - 2));
            pen.text(text, start, grid.y(rung.top() + 0.42), type, tone);
        } else if (rung.lane() < 0 || kind == EventKind.NOTE || kind == EventKind.GAP) {
            String text = fitted(rung, type, pen.width() - grid.left() - 24);
            sheet.tag(text, (grid.left() + pen.width() - type.width(text)) / 2, y, true, type, tone);
        } else {
            boolean right = labelsRight(rung);
            double room = (right ? pen.width() - x : x - grid.left()) - (boxed ? 26 : 18);
            String text = fitted(rung, type, room);
            double edge = x + (right ? 10 : -10);
            if (boxed) {
                box(text, edge, y, right, tone, rung);
            } else if (ladder.lanes().size() > 2) {
                sheet.tag(text, edge, y, right, type, tone);
            } else {
                pen.text(text, edge, y, right ? HPos.LEFT : HPos.RIGHT, type, tone);
            }
        }
    }

    /** A completion slides out from its lifeline as the cursor comes to its row. */
    private void box(String text, double edge, double y, boolean right, Color tone, Rung rung) {
        double width = Type.SMALL_BOLD.width(text) + 12;
        double height = Math.min(17, drawing.rowHeight() - 2);
        double coming = rung.middle() - drawing.now();
        double slide = coming > 0 && coming < 0.5 ? 2 * coming * (width / 2 + 10) : 0;
        double x = right ? edge - slide : edge - width + slide;
        pen.fillRect(x, y - height / 2, width, height, 4, palette.tint(tone, 0.15));
        pen.text(text, x + 6, y, Type.SMALL_BOLD, tone);
    }

    private static String fitted(Rung rung, Type type, double room) {
        List<String> labels = rung.labels();
        return labels.stream()
                .filter(text -> type.width(text) <= room)
                .findFirst()
                .orElseGet(() -> type.fit(labels.getLast(), room));
    }
}
