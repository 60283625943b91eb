package dev.verbscope.app.views.sequence;

import dev.verbscope.app.debugger.Looks;
import dev.verbscope.app.workbench.drawing.Outline;
import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.app.workbench.drawing.Pen;
import dev.verbscope.app.workbench.drawing.Type;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.wire.Opcode;
import java.util.HashSet;
import java.util.OptionalLong;
import java.util.Set;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Paints packets' ways across the ladder. */
final class Arrows {
    private final Set<Long> reached = new HashSet<>();
    private final Set<Long> level = new HashSet<>();
    private final Sheet sheet;
    private final Grid grid;
    private final LadderDrawing drawing;
    private final Ladder ladder;
    private final Pen pen;
    private final Palette palette;

    Arrows(Sheet sheet) {
        this.sheet = sheet;
        grid = sheet.grid();
        drawing = sheet.drawing();
        ladder = drawing.ladder();
        pen = sheet.pen();
        palette = pen.palette();
    }

    void paint() {
        ladder.flights().forEach(this::flight);
    }

    /** Whether a slanting arrow has drawn this arrival or loss already. */
    boolean reaches(Rung rung) {
        return reached.contains(rung.event().index());
    }

    boolean isLevel(Rung rung) {
        return level.contains(rung.event().index());
    }

    private Color packetColour(Event packet) {

        OptionalLong code = packet.fields().number(Keys.OPCODE);
        boolean response = code.isPresent()
                ? Opcode.of((int) code.getAsLong()).response()
                : packet.fields().number(Keys.RESPONSE).orElse(0) == 1;
        return Looks.colour(packet.severity(), palette, response ? palette.success() : palette.accent());
    }

    private void flight(Ladder.Flight flight) {
        Rung start = flight.start();
        if (!drawing.futureShown() && drawing.now() < start.middle() - 0.01) {
            return;
        }
        if (ladder.level(flight)) {
            level.add(start.event().index());
            levelArrow(start, flight.end());
        } else {
            slant(start, flight.end(), grid.slant(flight));
        }
    }

    private Outline stroke(Rung start, Color colour) {
        return new Outline(
                colour,
                drawing.rowHeight() < Sheet.HEIGHT_FOR_LABELS ? 1 : 1.5,
                start.event().fields().get(Keys.RETRANSMISSION) != null);
    }

    private void levelArrow(Rung start, @Nullable Rung end) {
        if (!sheet.inSight(start.top(), start.top())) {
            return;
        }
        boolean lost = end != null
                && end.event().kind() == EventKind.DROP
                && (drawing.futureShown() || end.middle() <= drawing.now());
        double y = grid.y(sheet.labelsOnArrows() ? start.top() + 0.82 : start.middle());
        double x1 = grid.x(start.lane());
        double x2 = x1 + (grid.farX(start, end) - x1) * (lost ? Grid.LOST_AT : 1);
        Color colour = sheet.ink(packetColour(start.event()), start.middle());
        pen.line(x1, y, x2, y, stroke(start, colour));
        if (lost) {
            sheet.cross(x2, y, sheet.ink(palette.danger(), start.middle()));
        } else {
            pen.arrowHead(x1, y, x2, y, sheet.headLength(), colour);
        }
    }

    private void slant(Rung start, @Nullable Rung end, Grid.Slant slant) {
        double from = slant.from();
        double to = slant.to();
        if (!sheet.inSight(from, to)) {
            return;
        }
        double x1 = slant.x1();
        double x2 = slant.x2();
        double done = slant.done(drawing.now());
        double xNow = x1 + (x2 - x1) * done;
        double yNow = grid.y(from + (to - from) * done);
        Color colour = packetColour(start.event());
        if (done > 0) {
            pen.line(x1, grid.y(from), xNow, yNow, stroke(start, colour));
        }
        if (end != null) {
            reached.add(end.event().index());
        }
        if (end != null && (drawing.futureShown() || done > 0.999)) {
            Color rest = done < 1 ? palette.tint(colour, Sheet.FAINT * 0.8) : colour;
            pen.line(xNow, yNow, x2, grid.y(to), stroke(start, rest));
            if (slant.lost()) {
                loss(start, end, x2);
            } else {
                pen.arrowHead(x1, grid.y(from), x2, grid.y(to), sheet.headLength(), rest);
            }
        }
        if (done < 1 && drawing.now() >= from - 0.01) {
            double radius = Math.clamp(drawing.rowHeight() * 0.2, 1.5, 4.5);
            pen.dot(xNow, yNow, radius + 1.5, palette.background());
            pen.dot(xNow, yNow, radius, colour);
        }
    }

    private void loss(Rung start, Rung end, double x) {
        Color colour = sheet.ink(palette.danger(), end.middle());
        sheet.cross(x, grid.y(end.middle()), colour);
        if (drawing.rowHeight() >= Sheet.HEIGHT_FOR_LABELS) {
            boolean right = x > grid.x(start.lane());
            double edge = (ladder.lanes().size() == 2 ? grid.farX(start, end) : x) + (right ? 10 : -10);
            sheet.tag(end.labels().getLast(), edge, grid.y(end.middle()), right, Type.SMALL_BOLD, colour);
        }
    }
}
