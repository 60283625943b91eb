package dev.verbscope.app.workbench.timebar;

import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.drawing.DrawingPane;
import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.app.workbench.drawing.Pen;
import dev.verbscope.app.workbench.drawing.Type;
import dev.verbscope.app.workbench.session.Mark;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Timeline;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Orientation;
import javafx.geometry.Point2D;
import javafx.scene.AccessibleAttribute;
import javafx.scene.AccessibleRole;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** The cursor on a track, under marks whose shape and colour tell landmarks, warnings and errors apart. */
public final class TimelineBar extends DrawingPane {
    private static final double MARGIN = 16;
    private static final double AGED_OUT_WIDTH = 150;
    private static final double TRACK_Y = 23;
    private static final double MARK_Y = 11;
    /** How near a click must be to a mark to mean it. */
    private static final double REACH = 5;

    private final Session session;
    private final Latest overviews;
    private final Latest jumps;
    private Moment moment;
    private @Nullable Overview overview;
    private @Nullable Point2D pointer;

    public TimelineBar(Workbench workbench) {
        session = workbench.session();
        moment = session.moment();
        overviews = workbench.tasks().latest();
        jumps = workbench.tasks().latest();
        getStyleClass().add("timeline-bar");
        setFocusTraversable(true);
        setAccessibleRole(AccessibleRole.SLIDER);
        setAccessibleText("Timeline");
        setDrawing(this::paint);
        setOnMousePressed(this::press);
        setOnMouseDragged(drag -> {
            hover(at(drag.getX(), drag.getY()));
            jumps.cancel();
            session.scrubTo(indexAt(at(drag.getX(), 0).getX()));
        });
        setOnMouseMoved(move -> hover(at(move.getX(), move.getY())));
        setOnMouseExited(_ -> hover(null));
        setOnKeyPressed(this::key);
        session.marks().subscribe(this::redraw);
        session.momentProperty().subscribe(this::show);
    }

    private void show(Moment next) {
        moment = next;
        Timeline timeline = next.timeline();
        Overview known = overview;
        if (known != null && !known.timeline().equals(timeline)) {
            overview = null;
            overviews.cancel();
        }
        if (overview == null || (known != null && known.end() < next.end())) {
            overviews.request(progress -> Overview.of(timeline, known, progress), made -> {
                overview = made;
                redraw();
            });
        }
        redraw();
    }

    @Override
    public Object queryAccessibleAttribute(AccessibleAttribute attribute, Object... parameters) {
        return switch (attribute) {
            case VALUE -> (double) (moment.index() + 1);
            case MIN_VALUE -> (double) (moment.first() + 1);
            case MAX_VALUE -> (double) moment.end();
            case ORIENTATION -> Orientation.HORIZONTAL;
            default -> super.queryAccessibleAttribute(attribute, parameters);
        };
    }

    private void hover(@Nullable Point2D point) {
        pointer = point;
        redraw();
    }

    private void press(MouseEvent press) {
        requestFocus();
        Point2D point = at(press.getX(), press.getY());
        Optional<Mark> mark = markAt(point);
        int stretch = stretchAt(point);
        Overview known = overview;
        if (mark.isPresent()) {
            session.showEvent(mark.get().index());
        } else if (known != null && stretch >= 0) {
            EventMask wanted = EventMask.ALL.atLeast(known.worst().get(stretch));
            jumps.replace(
                    _ -> known.timeline().events(known.start(stretch), known.start(stretch + 1), wanted, 1),
                    found -> found.forEach(event -> session.showEvent(event.index())));
        } else {
            session.moveTo(indexAt(point.getX()));
        }
    }

    private void key(KeyEvent key) {
        long page = Math.max(1, (moment.end() - moment.first()) / 20);
        if (key.isAltDown() || key.isShortcutDown()) {
            return;
        }
        long target;
        switch (key.getCode()) {
            case LEFT -> target = session.cursor() - 1;
            case RIGHT -> target = session.cursor() + 1;
            case PAGE_UP -> target = session.cursor() - page;
            case PAGE_DOWN -> target = session.cursor() + page;
            case HOME -> target = moment.first();
            case END -> target = moment.end() - 1;
            default -> {
                return;
            }
        }
        session.stepTo(Math.min(target, moment.end() - 1));
        key.consume();
    }

    private double left() {
        return moment.first() > 0 ? AGED_OUT_WIDTH : MARGIN;
    }

    private double right() {
        return drawingWidth() - MARGIN;
    }

    private double xOf(long index) {
        long span = moment.end() - 1 - moment.first();
        double share = span <= 0 ? 1 : Math.clamp((double) (index - moment.first()) / (double) span, 0, 1);
        return Math.round(left() + share * (right() - left()));
    }

    private long indexAt(double x) {
        double share = Math.clamp((x - left()) / Math.max(1, right() - left()), 0, 1);
        return moment.first() + Math.round(share * (double) (moment.end() - 1 - moment.first()));
    }

    private Stream<Mark> marks() {
        return session.marks().values().stream()
                .flatMap(List::stream)
                .filter(mark -> mark.index() >= moment.first() && mark.index() < moment.end());
    }

    private Optional<Mark> markAt(Point2D point) {
        return marks().filter(mark -> point.getY() > TRACK_Y + 3 && Math.abs(xOf(mark.index()) - point.getX()) <= REACH)
                .min(Comparator.comparingDouble(mark -> Math.abs(xOf(mark.index()) - point.getX())));
    }

    /** The marked stretch under a point above the track, the worst if there are several; or -1. */
    private int stretchAt(Point2D point) {
        Overview known = overview;
        if (known == null || point.getY() > TRACK_Y - 5) {
            return -1;
        }
        return marked(known)
                .filter(i -> Math.abs(xOf(known.start(i)) - point.getX()) <= REACH)
                .boxed()
                .max(Comparator.<Integer, Severity>comparing(i -> known.worst().get(i))
                        .thenComparingDouble(i -> -Math.abs(xOf(known.start(i)) - point.getX())))
                .orElse(-1);
    }

    private IntStream marked(Overview known) {
        return IntStream.range(0, known.worst().size())
                .filter(i -> known.worst().get(i) != Severity.INFO)
                .filter(i -> known.start(i) < moment.end() && known.start(i + 1) > moment.first());
    }

    private void paint(Pen pen) {
        Palette palette = pen.palette();
        pen.fillRect(0, 0, pen.width(), pen.height(), palette.subtle());
        pen.fillRect(0, 0, pen.width(), 1, palette.tint(palette.border(), 0.8));
        if (moment.first() > 0) {
            String words = Quantities.grouped(moment.first()) + " aged out";
            pen.text(words, MARGIN, MARK_Y, Type.SMALL, palette.muted());
            for (double x = MARGIN; x < left() - 4; x += 6) {
                pen.fillRect(x, TRACK_Y - 1, 3, 2, palette.border());
            }
        }
        pen.fillRect(left(), TRACK_Y - 2, right() - left(), 4, 2, palette.border());
        if (moment.end() <= moment.first()) {
            return;
        }
        double cursor = xOf(moment.index());
        pen.fillRect(left(), TRACK_Y - 2, cursor - left(), 4, 2, palette.tint(palette.accent(), 0.75));
        paintSeverities(pen);
        var taken = new BitSet();
        marks().forEach(mark -> {
            double x = xOf(mark.index());
            if (!taken.get((int) x / 4)) {
                taken.set((int) x / 4);
                pen.dot(x, TRACK_Y + 8, 2.5, colour(palette, mark.severity()));
            }
        });
        if (isFocused()) {
            pen.dot(cursor, TRACK_Y, 9, palette.tint(palette.accent(), 0.35));
        }
        pen.dot(cursor, TRACK_Y, 6.5, palette.accent());
        pen.dot(cursor, TRACK_Y, 2.5, palette.background());
        if (pointer != null) {
            paintLabel(pen, pointer);
        }
    }

    /** Worse marks go on top; where marks of one severity crowd, only as many as stay apart are drawn. */
    private void paintSeverities(Pen pen) {
        Overview known = overview;
        if (known == null) {
            return;
        }
        for (Severity severity : List.of(Severity.NOTICE, Severity.WARNING, Severity.ERROR)) {
            Color colour = colour(pen.palette(), severity);
            double last = -MARGIN;
            for (int i : marked(known)
                    .filter(each -> known.worst().get(each) == severity)
                    .toArray()) {
                double x = xOf(known.start(i));
                if (x - last < (severity == Severity.NOTICE ? 4 : 8)) {
                    continue;
                }
                last = x;
                switch (severity) {
                    case WARNING -> pen.polygon(colour, x, MARK_Y - 4.5, x + 4.5, MARK_Y + 4, x - 4.5, MARK_Y + 4);
                    case ERROR -> pen.polygon(colour, x, MARK_Y - 5, x + 5, MARK_Y, x, MARK_Y + 5, x - 5, MARK_Y);
                    default -> pen.fillRect(x - 1, MARK_Y - 3, 2, 7, colour);
                }
            }
        }
    }

    private void paintLabel(Pen pen, Point2D point) {
        String words = Type.SMALL.fit(labelAt(point), pen.width() / 2.5);
        double width = Type.SMALL.width(words) + 12;
        double x = point.getX() + width + 16 < pen.width() ? point.getX() + 12 : point.getX() - 12 - width;
        pen.fillRect(x, 2, width, 16, 4, pen.palette().text());
        pen.text(words, x + 6, 10, Type.SMALL, pen.palette().background());
    }

    private String labelAt(Point2D point) {
        Overview known = overview;
        int stretch = stretchAt(point);
        if (known != null && stretch >= 0) {
            String what = switch (known.worst().get(stretch)) {
                case ERROR -> "Error";
                case WARNING -> "Warning";
                default -> "State change or other landmark";
            };
            return what + (known.shift() == 0 ? " at " : " near ") + step(known.start(stretch));
        }
        return markAt(point)
                .map(mark -> mark.label() + " (" + step(mark.index()) + ")")
                .orElse(step(indexAt(point.getX())));
    }

    private static String step(long index) {
        return "step " + Quantities.grouped(index + 1);
    }

    private static Color colour(Palette palette, Severity severity) {
        return switch (severity) {
            case INFO -> palette.muted();
            case NOTICE -> palette.accent();
            case WARNING -> palette.warning();
            case ERROR -> palette.danger();
        };
    }
}
