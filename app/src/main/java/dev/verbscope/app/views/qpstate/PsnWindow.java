package dev.verbscope.app.views.qpstate;

import dev.verbscope.app.workbench.drawing.Drawing;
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
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import javafx.geometry.HPos;
import javafx.scene.paint.Color;

/**
 * A requester's PSNs, drawn as a strip: past, in flight, to be sent again, and not used yet.
 *
 * @param unacked the oldest that is not acknowledged
 * @param next the one that it sends next
 * @param highest one past the highest that it has sent
 * @param expected the one that its peer waits for, where that is known
 * @param stopped whether the QP has failed, and so sends nothing more
 */
record PsnWindow(
        String sender,
        String receiver,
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

    /** The QP's own window; or its peer's, while only that has packets outstanding. */
    static Optional<PsnWindow> ofConnection(ObjectState qp, State state) {
        Optional<PsnWindow> own = of(qp, state);
        return own.filter(PsnWindow::open)
                .or(() -> qp.attributes()
                        .link(Keys.PEER)
                        .flatMap(state::object)
                        .flatMap(peer -> of(peer, state))
                        .filter(PsnWindow::open))
                .or(() -> own);
    }

    private boolean open() {
        return inFlight() + toResend() > 0;
    }

    private static Optional<PsnWindow> of(ObjectState qp, State state) {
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
        int lead = Math.max(2, open / 8);
        int labelled = (int) (room / (Type.SMALL_MONO.width(Integer.toString(Psn.add(highest, 9))) + 10));
        int count = Math.max(open + 2 * lead, labelled);
        double cell = room / count;
        DoubleUnaryOperator x = offset -> MARGIN + (lead + offset) * cell;

        span(pen, x, -lead, 0, cell, palette.tint(palette.success(), 0.22));
        span(pen, x, 0, inFlight(), cell, palette.tint(palette.accent(), 0.4));
        span(pen, x, inFlight(), open, cell, palette.tint(palette.warning(), 0.35));
        span(pen, x, open, count - lead, cell, palette.subtle());
        for (int offset = -lead; count <= labelled && offset < count - lead; offset++) {
            Color ink = offset >= 0 && offset < open ? palette.text() : palette.muted();
            pen.text(
                    Integer.toString(Psn.add(unacked, offset)),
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
                x.applyAsDouble(Math.clamp(Psn.compare((int) psn, unacked), -lead, count - lead - 1) + 0.5),
                false,
                receiver + " expects " + psn,
                palette.text()));
        legend(pen);
    }

    private static void span(Pen pen, DoubleUnaryOperator x, int from, int to, double cell, Color colour) {
        if (cell < 4) {
            pen.fillRect(x.applyAsDouble(from), STRIP_Y, (to - from) * cell, STRIP_HEIGHT, colour);
            return;
        }
        for (int offset = from; offset < to; offset++) {
            pen.fillRect(
                    x.applyAsDouble(offset) + 0.75, STRIP_Y, cell - 1.5, STRIP_HEIGHT, Math.min(3, cell / 4), colour);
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
        List<String> names = List.of("past", "unacknowledged", "to send again");
        List<Color> colours = List.of(
                palette.tint(palette.success(), 0.22),
                palette.tint(palette.accent(), 0.4),
                palette.tint(palette.warning(), 0.35));
        double x = MARGIN;
        for (int i = 0; i < names.size(); i++) {
            pen.fillRect(x, HEIGHT - 14, 9, 9, 2, colours.get(i));
            pen.text(names.get(i), x + 13, HEIGHT - 9.5, Type.SMALL, palette.muted());
            x += Type.SMALL.width(names.get(i)) + 25;
        }
    }
}
