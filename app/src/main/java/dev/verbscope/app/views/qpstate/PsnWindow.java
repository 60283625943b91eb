package dev.verbscope.app.views.qpstate;

import dev.verbscope.app.workbench.drawing.Drawing;
import dev.verbscope.app.workbench.drawing.Outline;
import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.app.workbench.drawing.Pen;
import dev.verbscope.app.workbench.drawing.Type;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.wire.Psn;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.geometry.HPos;
import javafx.scene.paint.Color;

/**
 * A requester's PSNs, drawn as a strip: acknowledged, in flight, to be sent again, and not used yet.
 *
 * @param acknowledged how many before {@code unacked} are known to have been sent
 * @param unacked the oldest that is not acknowledged
 * @param next the one that it sends next
 * @param highest one past the highest that it has sent
 * @param expected the one that its peer waits for, where that is known
 * @param stopped whether the QP has failed, and so sends nothing more
 */
record PsnWindow(
        String sender,
        String receiver,
        int acknowledged,
        int unacked,
        int next,
        int highest,
        OptionalLong expected,
        boolean inferred,
        boolean stopped)
        implements Drawing {
    static final double HEIGHT = 78;

    private static final double MARGIN = 12;
    private static final double STRIP_Y = 20;
    private static final double STRIP_HEIGHT = 20;
    /** Cells too narrow for this number get no label. */
    private static final int NARROWEST_LABEL = 100;

    /** What became of a PSN. Its outline tells it too, as an arrow's does in the sequence diagram. */
    private enum Fate {
        UNUSED(""),
        ACKNOWLEDGED("acknowledged"),
        UNACKNOWLEDGED("unacknowledged"),
        AGAIN("to send again");

        private final String words;

        Fate(String words) {
            this.words = words;
        }

        void paint(Pen pen, double x, double y, double width, double height) {
            Palette palette = pen.palette();
            Color tone = switch (this) {
                case UNUSED -> palette.muted();
                case ACKNOWLEDGED -> palette.success();
                case UNACKNOWLEDGED -> palette.accent();
                case AGAIN -> palette.warning();
            };
            pen.fillRect(x, y, width, height, 3, palette.tint(tone, this == UNUSED ? 0.07 : 0.24));
            if (this == UNACKNOWLEDGED || this == AGAIN) {
                pen.strokeRect(x, y, width, height, 3, new Outline(tone, 1, this == AGAIN));
            }
        }
    }

    /** The QP's own window; or its peer's, while only that has packets outstanding, or has sent any. */
    static Optional<PsnWindow> ofConnection(ObjectState qp, State state, Map<ObjectId, Trail> trails) {
        Optional<PsnWindow> own = of(qp, state, trails);
        Optional<PsnWindow> peers =
                qp.attributes().link(Keys.PEER).flatMap(state::object).flatMap(peer -> of(peer, state, trails));
        return own.filter(PsnWindow::open)
                .or(() -> peers.filter(PsnWindow::open))
                .or(() -> own.filter(window -> window.acknowledged > 0))
                .or(() -> peers.filter(window -> window.acknowledged > 0))
                .or(() -> own);
    }

    private boolean open() {
        return inFlight() + toResend() > 0;
    }

    private static Optional<PsnWindow> of(ObjectState qp, State state, Map<ObjectId, Trail> trails) {
        Values own = qp.attributes();
        OptionalLong next = own.number(Keys.SQ_PSN);
        OptionalLong unacked = own.number(Keys.UNACKED_PSN);
        boolean sends = Edge.state(own, Keys.STATE)
                .filter(now -> now.before(QpState.RTS))
                .isEmpty();
        if (next.isEmpty() || unacked.isEmpty() || !sends) {
            return Optional.empty();
        }
        OptionalLong expected = own.link(Keys.PEER)
                .flatMap(state::object)
                .map(peer -> peer.attributes().number(Keys.RQ_PSN))
                .orElse(OptionalLong.empty());
        ObjectId peer = own.link(Keys.PEER).orElse(qp.id());
        Function<ObjectId, String> name =
                !peer.equals(qp.id()) && peer.root().equals(qp.id().root())
                        ? ObjectId::label
                        : id -> id.root().label();
        return Optional.of(new PsnWindow(
                name.apply(qp.id()),
                name.apply(peer),
                Stream.ofNullable(trails.get(qp.id()))
                        .flatMapToLong(trail -> trail.firstPsn().stream())
                        .mapToInt(first -> Math.max(0, Psn.compare((int) unacked.getAsLong(), (int) first)))
                        .sum(),
                (int) unacked.getAsLong(),
                (int) next.getAsLong(),
                (int) own.number(Keys.HIGHEST_PSN).orElse(next.getAsLong()),
                expected,
                own.get(Keys.UNACKED_PSN) instanceof Value.Inferred,
                Edge.state(own, Keys.STATE)
                        .filter(now -> now == QpState.ERR || now == QpState.SQE)
                        .isPresent()));
    }

    int inFlight() {
        return Math.max(0, Psn.compare(next, unacked));
    }

    int toResend() {
        return Math.max(0, Psn.compare(highest, unacked) - inFlight());
    }

    String summary() {
        String flying = inFlight() == 0 && toResend() == 0
                ? "nothing unacknowledged"
                : Quantities.grouped(inFlight()) + " unacknowledged";
        return (inferred ? "≈ " : "")
                + flying
                + (toResend() == 0 ? "" : ", " + Quantities.grouped(toResend()) + " to send again");
    }

    @Override
    public void paint(Pen pen) {
        Palette palette = pen.palette();
        pen.fillRect(0, 0, pen.width(), pen.height(), palette.background());
        double room = pen.width() - 2 * MARGIN;
        int open = inFlight() + toResend();
        int lead = Math.max(3, open / 8);
        int widest = Math.max(NARROWEST_LABEL, Math.max(Psn.add(unacked, -lead), Psn.add(highest, 9)));
        int count = Math.max(open + 2 * lead, cells(room, widest));
        double cell = room / count;
        DoubleUnaryOperator x = offset -> MARGIN + (lead + offset) * cell;

        int done = Math.min(lead, acknowledged);
        span(pen, x, -lead, -done, cell, Fate.UNUSED);
        span(pen, x, -done, 0, cell, Fate.ACKNOWLEDGED);
        span(pen, x, 0, inFlight(), cell, Fate.UNACKNOWLEDGED);
        span(pen, x, inFlight(), open, cell, Fate.AGAIN);
        span(pen, x, open, count - lead, cell, Fate.UNUSED);
        for (int offset = -lead; count <= cells(room, NARROWEST_LABEL) && offset < count - lead; offset++) {
            Color ink = offset >= 0 && offset < open ? palette.text() : palette.muted();
            pen.text(
                    label(Psn.add(unacked, offset), cell),
                    x.applyAsDouble(offset + 0.5),
                    STRIP_Y + STRIP_HEIGHT / 2,
                    HPos.CENTER,
                    Type.SMALL_MONO,
                    ink);
        }
        marker(
                pen,
                x.applyAsDouble(Psn.compare(next, unacked) + 0.5),
                true,
                stopped ? sender + " stopped before " + next : sender + " sends " + next + " next",
                palette.accent());
        expected.ifPresent(psn -> marker(
                pen,
                x.applyAsDouble(Math.clamp(Psn.compare((int) psn, unacked) + 0.5, -lead, count - lead)),
                false,
                receiver + " expects " + psn,
                palette.text()));
        legend(pen);
    }

    private static int cells(double room, int psn) {
        return (int) (room / (Type.SMALL_MONO.width(Integer.toString(psn)) + 10));
    }

    /** Where a PSN does not fit its cell, its last digits tell it from its neighbours. */
    private static String label(int psn, double cell) {
        String digits = Integer.toString(psn);
        int room = (int) ((cell - 4) / Type.SMALL_MONO.width("0"));
        return digits.length() <= room ? digits : "…" + digits.substring(digits.length() - room + 1);
    }

    private static void span(Pen pen, DoubleUnaryOperator x, int from, int to, double cell, Fate fate) {
        int together = cell < 8 ? to - from : 1;
        for (int offset = from; offset < to; offset += together) {
            fate.paint(pen, x.applyAsDouble(offset) + 1, STRIP_Y, Math.max(1, together * cell - 2), STRIP_HEIGHT);
        }
    }

    private static void marker(Pen pen, double x, boolean above, String text, Color colour) {
        double tip = above ? STRIP_Y - 2 : STRIP_Y + STRIP_HEIGHT + 2;
        double base = tip + (above ? -7 : 7);
        pen.polygon(colour, x, tip, x - 4.5, base, x + 4.5, base);
        boolean right = x + 9 + Type.SMALL.width(text) < pen.width();
        pen.text(
                text,
                x + (right ? 9 : -9),
                base + (above ? 0 : -0.5),
                right ? HPos.LEFT : HPos.RIGHT,
                Type.SMALL,
                colour);
    }

    private static void legend(Pen pen) {
        Palette palette = pen.palette();
        double x = MARGIN;
        for (Fate fate : List.of(Fate.ACKNOWLEDGED, Fate.UNACKNOWLEDGED, Fate.AGAIN)) {
            fate.paint(pen, x + 1, HEIGHT - 15, 12, 11);
            pen.text(fate.words, x + 18, HEIGHT - 9.5, Type.SMALL, palette.muted());
            x += Type.SMALL.width(fate.words) + 30;
        }
    }
}
