package dev.verbscope.app.views.sequence;

import dev.verbscope.app.debugger.Looks;
import dev.verbscope.app.workbench.drawing.Drawing;
import dev.verbscope.app.workbench.drawing.Outline;
import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.app.workbench.drawing.Pen;
import dev.verbscope.app.workbench.drawing.Type;
import dev.verbscope.app.workbench.session.Clock;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.wire.Opcode;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import javafx.geometry.HPos;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/**
 * Paints a ladder. Time runs down, one event to a row; what lies after the cursor is faint, and a packet that is in
 * flight at the cursor is a dot on its way.
 *
 * @param scroll the position, in rows, at the top
 * @param now the cursor's position, in rows
 * @param futureShown if not, nothing is drawn after the cursor
 */
record LadderDrawing(Ladder ladder, double scroll, double rowHeight, double now, boolean futureShown)
        implements Drawing {
    static final double HEADER = 34;

    private static final double TIME_GUTTER = 78;
    private static final double WIDTH_FOR_TIMES = 560;
    private static final double HEIGHT_FOR_LABELS = 13;
    private static final double FAINT = 0.42;

    /** How far across a packet gets before it is lost. */
    private static final double LOST_AT = 0.8;

    /** How many rows a packet takes to cross while its arrival is not known. */
    private static final double UNFINISHED_ROWS = 7;

    @Override
    public void paint(Pen pen) {
        pen.fillRect(0, 0, pen.width(), pen.height(), pen.palette().background());
        var sheet = new Sheet(pen);
        pen.clipped(0, HEADER, pen.width(), pen.height() - HEADER, sheet::body);
        sheet.header();
    }

    double positionAt(double y) {
        return scroll + (y - HEADER) / rowHeight;
    }

    /** One painting, at one size. */
    private final class Sheet {
        private final Pen pen;
        private final Palette palette;
        private final double left;
        private final double margin;

        /** The rows of arrivals and losses that a slanting arrow has drawn already. */
        private final Set<Rung> reached = Collections.newSetFromMap(new IdentityHashMap<>());

        private final Set<Rung> level = Collections.newSetFromMap(new IdentityHashMap<>());

        Sheet(Pen pen) {
            this.pen = pen;
            palette = pen.palette();
            boolean timed = !ladder.rungs().isEmpty()
                    && ladder.rungs().getFirst().event().hasTime();
            left = timed && pen.width() >= WIDTH_FOR_TIMES ? TIME_GUTTER : 0;
            double share = ladder.lanes().size() > 2 ? 0.09 : ladder.arrivalsKnown() ? 0.34 : 0.2;
            margin = Math.clamp((pen.width() - left) * share, 40, 290);
        }

        private double x(int lane) {
            int count = ladder.lanes().size();
            double span = pen.width() - left - 2 * margin;
            return Math.round(left + margin + (lane < 0 || count < 2 ? span / 2 : span * lane / (count - 1))) + 0.5;
        }

        private double y(double position) {
            return HEADER + (position - scroll) * rowHeight;
        }

        private boolean inSight(double top, double bottom) {
            return y(bottom) >= HEADER - rowHeight && y(top) <= pen.height() + rowHeight;
        }

        private Color ink(Color colour, double position) {
            return position > now + 0.01 ? palette.tint(colour, FAINT) : colour;
        }

        void header() {
            pen.line(0, HEADER - 0.5, pen.width(), HEADER - 0.5, Outline.thin(palette.tint(palette.border(), 0.6)));
            int count = ladder.lanes().size();
            double room = count < 2 ? pen.width() : Math.min(2 * margin, x(1) - x(0)) - 4;
            for (int lane = 0; lane < count; lane++) {
                String name = Type.BOLD.fit(Looks.nameOnHost(ladder.lanes().get(lane)), room - 10);
                double width = Math.min(room, Math.max(44, Type.BOLD.width(name) + 20));
                pen.fillRect(x(lane) - width / 2, 6, width, 22, 6, palette.subtle());
                pen.strokeRect(x(lane) - width / 2, 6, width, 22, 6, Outline.thin(palette.border()));
                pen.text(name, x(lane), 17, HPos.CENTER, Type.BOLD, palette.text());
            }
        }

        void body() {
            Color band = palette.tint(palette.accent(), 0.11);
            boolean onRow = ladder.rungAt(now).filter(rung -> now > rung.top()).isPresent();
            double thickness = onRow ? Math.max(3, rowHeight * 0.9) : 2;
            pen.fillRect(
                    0,
                    y(now) - thickness / 2,
                    pen.width(),
                    thickness,
                    onRow ? band : palette.tint(palette.accent(), 0.3));
            pen.fillRect(0, y(now) - Math.max(4, thickness / 2), 3, Math.max(8, thickness), palette.accent());
            for (int lane = 0; lane < ladder.lanes().size(); lane++) {
                pen.line(x(lane), HEADER, x(lane), pen.height(), Outline.of(palette.border(), 1.5));
            }
            ladder.flights().forEach(this::flight);
            String lastTime = "";
            for (Rung rung : ladder.rungs()) {
                if (!futureShown && rung.top() >= now) {
                    break;
                }
                if (rung.event().kind() == EventKind.TIMER) {
                    wait(rung);
                }
                if (inSight(rung.top(), rung.top())) {
                    row(rung);
                    lastTime = time(rung, lastTime);
                }
            }
        }

        private String time(Rung rung, String last) {
            if (left == 0
                    || rung.height() * rowHeight < HEIGHT_FOR_LABELS
                    || !rung.event().hasTime()) {
                return last;
            }
            String time = Clock.of(ladder.source(), rung.event());
            if (!time.equals(last)) {
                pen.text(time, left - 4, y(rung.middle()), HPos.RIGHT, Type.SMALL, ink(palette.muted(), rung.middle()));
            }
            return time;
        }

        /** Where a packet is heading: its peer, or else the neighbouring lifeline. */
        private double farX(Rung start, @Nullable Rung end) {
            if (start.farLane() >= 0 && start.farLane() != start.lane()) {
                return x(start.farLane());
            }
            if (end != null && end.lane() >= 0 && end.lane() != start.lane()) {
                return x(end.lane());
            }
            return ladder.lanes().size() < 2 ? x(start.lane()) + 80 : x(start.lane() == 0 ? 1 : start.lane() - 1);
        }

        private Color packetColour(Event packet) {
            // A modelled packet has no opcode, and is an answer if it carries nothing.
            OptionalLong code = packet.fields().number(Keys.OPCODE);
            boolean response = code.isPresent()
                    ? Opcode.of((int) code.getAsLong()).response()
                    : packet.fields().number(Keys.PAYLOAD).orElse(1) == 0;
            return Looks.colour(packet.severity(), palette, response ? palette.success() : palette.accent());
        }

        private void flight(Ladder.Flight flight) {
            Rung start = flight.start();
            if (!futureShown && now < start.middle() - 0.01) {
                return;
            }
            if (ladder.level(flight)) {
                level.add(start);
                levelArrow(start, flight.end());
            } else {
                slant(start, flight.end());
            }
        }

        private Outline stroke(Rung start, Color colour) {
            return new Outline(
                    colour,
                    rowHeight < HEIGHT_FOR_LABELS ? 1 : 1.5,
                    start.event().fields().get(Keys.RETRANSMISSION) != null);
        }

        private double headLength() {
            return Math.clamp(rowHeight * 0.4, 4, 8);
        }

        private boolean labelsOnArrows() {
            return !ladder.arrivalsKnown() || ladder.lanes().size() > 2;
        }

        private void levelArrow(Rung start, @Nullable Rung end) {
            if (!inSight(start.top(), start.top())) {
                return;
            }
            boolean lost = end != null && end.event().kind() == EventKind.DROP && (futureShown || end.middle() <= now);
            double y = y(labelsOnArrows() ? start.top() + 0.82 : start.middle());
            double x1 = x(start.lane());
            double x2 = x1 + (farX(start, end) - x1) * (lost ? LOST_AT : 1);
            Color colour = ink(packetColour(start.event()), start.middle());
            pen.line(x1, y, x2, y, stroke(start, colour));
            if (lost) {
                cross(x2, y, ink(palette.danger(), start.middle()));
            } else {
                pen.arrowHead(x1, y, x2, y, headLength(), colour);
            }
        }

        private void slant(Rung start, @Nullable Rung end) {
            double from = start.middle();
            double to = end == null ? ladder.height() + UNFINISHED_ROWS : end.middle();
            if (!inSight(from, to)) {
                return;
            }
            boolean lost = end != null && end.event().kind() == EventKind.DROP;
            double x1 = x(start.lane());
            double x2 = x1 + (farX(start, end) - x1) * (lost ? LOST_AT : 1);
            double done = Math.clamp((now - from) / (to - from), 0, 1);
            double xNow = x1 + (x2 - x1) * done;
            double yNow = y(from + (to - from) * done);
            Color colour = packetColour(start.event());
            if (done > 0) {
                pen.line(x1, y(from), xNow, yNow, stroke(start, colour));
            }
            if (end != null) {
                reached.add(end);
            }
            if (end != null && (futureShown || done > 0.999)) {
                Color rest = done < 1 ? palette.tint(colour, FAINT * 0.8) : colour;
                pen.line(xNow, yNow, x2, y(to), stroke(start, rest));
                if (lost) {
                    loss(start, end, x2);
                } else {
                    pen.arrowHead(x1, y(from), x2, y(to), headLength(), rest);
                }
            }
            if (done < 1 && now >= from - 0.01) {
                double radius = Math.clamp(rowHeight * 0.2, 1.5, 4.5);
                pen.dot(xNow, yNow, radius + 1.5, palette.background());
                pen.dot(xNow, yNow, radius, colour);
            }
        }

        private void loss(Rung start, Rung end, double x) {
            Color colour = ink(palette.danger(), end.middle());
            cross(x, y(end.middle()), colour);
            if (rowHeight >= HEIGHT_FOR_LABELS) {
                boolean right = x > x(start.lane());
                double edge = (ladder.lanes().size() == 2 ? farX(start, end) : x) + (right ? 10 : -10);
                tag(end.labels().getLast(), edge, y(end.middle()), right, Type.SMALL_BOLD, colour);
            }
        }

        /** A timer's wait, along its lifeline from the event that started it. */
        private void wait(Rung timer) {
            double from = ladder.positionOf(timer.event().cause());
            if (timer.event().cause() != Event.NO_CAUSE && timer.lane() >= 0 && inSight(from, timer.middle())) {
                double x = x(timer.lane()) + (labelsRight(timer) ? 4 : -4);
                pen.line(
                        x,
                        y(from),
                        x,
                        y(timer.middle()),
                        new Outline(ink(palette.warning(), timer.middle()), 1.5, true));
            }
        }

        private void cross(double x, double y, Color colour) {
            double arm = Math.clamp(rowHeight * 0.22, 2.5, 5);
            pen.line(x - arm, y - arm, x + arm, y + arm, Outline.of(colour, 2));
            pen.line(x - arm, y + arm, x + arm, y - arm, Outline.of(colour, 2));
        }

        private boolean labelsRight(Rung rung) {
            int count = ladder.lanes().size();
            if (count == 2) {
                return rung.lane() == 1;
            }
            // Away from the packet's own arrow, where there is room.
            boolean away = rung.farLane() < rung.lane();
            double room = away ? pen.width() - x(rung.lane()) : x(rung.lane()) - left;
            return room > 90 ? away : !away;
        }

        private void row(Rung rung) {
            Event event = rung.event();
            if (reached.contains(rung)) {
                return;
            }
            double x = x(rung.lane());
            double y = y(rung.middle());
            Color tone = ink(tone(event), rung.middle());
            double size = Math.clamp(rowHeight * 0.16, 1.5, 3.5);
            switch (event.kind()) {
                case DROP -> cross(x, y, tone);
                case TIMER -> clock(x, y, 1.7 * size, tone);
                case POST -> pen.fillRect(x - size, y - size, 2 * size, 2 * size, tone);
                case COMPLETION ->
                    pen.polygon(tone, x, y - 1.5 * size, x + 1.5 * size, y, x, y + 1.5 * size, x - 1.5 * size, y);
                case GAP, NOTE -> pen.line(left, y, pen.width(), y, Outline.dashed(tone));
                case DELIVERY -> pen.arrowHead(x(rung.farLane()), y, x, y, headLength() - 1, tone);
                case PACKET -> {}
                default -> pen.dot(x, y, size, tone);
            }
            if (rowHeight * rung.height() >= HEIGHT_FOR_LABELS) {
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
                    : kind == EventKind.DELIVERY || rowHeight < 17 || pen.width() < 380 ? Type.SMALL : Type.BODY;
            if (level.contains(rung) && labelsOnArrows()) {
                double far = farX(rung, null);
                String text = fitted(rung, type, Math.max(120, Math.abs(far - x) - 12));
                double start = far > x ? x + 8 : x - 8 - type.width(text);
                start = Math.max(left + 2, Math.min(start, pen.width() - type.width(text) - 2));
                pen.text(text, start, y(rung.top() + 0.42), type, tone);
            } else if (rung.lane() < 0 || kind == EventKind.NOTE || kind == EventKind.GAP) {
                String text = fitted(rung, type, pen.width() - left - 24);
                tag(text, (left + pen.width() - type.width(text)) / 2, y, true, type, tone);
            } else {
                boolean right = labelsRight(rung);
                double room = (right ? pen.width() - x : x - left) - (boxed ? 26 : 18);
                String text = fitted(rung, type, room);
                double edge = x + (right ? 10 : -10);
                if (boxed) {
                    box(text, edge, y, right, tone, rung);
                } else if (ladder.lanes().size() > 2) {
                    tag(text, edge, y, right, type, tone);
                } else {
                    pen.text(text, edge, y, right ? HPos.LEFT : HPos.RIGHT, type, tone);
                }
            }
        }

        /** A completion slides out from its lifeline as the cursor comes to its row. */
        private void box(String text, double edge, double y, boolean right, Color tone, Rung rung) {
            double width = Type.SMALL_BOLD.width(text) + 12;
            double height = Math.min(17, rowHeight - 2);
            double coming = rung.middle() - now;
            double slide = coming > 0 && coming < 0.5 ? 2 * coming * (width / 2 + 10) : 0;
            double x = right ? edge - slide : edge - width + slide;
            pen.fillRect(x, y - height / 2, width, height, 4, palette.tint(tone, 0.15));
            pen.text(text, x + 6, y, Type.SMALL_BOLD, tone);
        }

        /** Text that may lie over lines, on a patch of the background. */
        private void tag(String text, double edge, double y, boolean right, Type type, Color colour) {
            double width = type.width(text);
            double x = right ? edge : edge - width;
            pen.fillRect(x - 2, y - 7, width + 4, 14, 3, palette.background().deriveColor(0, 1, 1, 0.85));
            pen.text(text, x, y, type, colour);
        }

        private static String fitted(Rung rung, Type type, double room) {
            List<String> labels = rung.labels();
            return labels.stream()
                    .filter(text -> type.width(text) <= room)
                    .findFirst()
                    .orElseGet(() -> type.fit(labels.getLast(), room));
        }
    }
}
