package dev.verbscope.app.views.sequence;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.List;

/**
 * One event's row of the ladder.
 *
 * @param top where it begins, in rows from the first that is loaded
 * @param lane the lifeline that it happened on, or -1 for none
 * @param farLane a packet's other end, or -1
 */
record Rung(Event event, double top, double height, int lane, int farLane) {
    double middle() {
        return top + height / 2;
    }

    /** Ways to say what happened, the fullest first. */
    List<String> labels() {
        Values fields = event.fields();
        String summary = event.summary();
        String number = fields.text(Keys.PSN).map(psn -> psn + " ").orElse("");
        return switch (event.kind()) {
            case DELIVERY -> List.of(summary.split(",", 2)[0], number + "arrives");
            case PACKET -> {
                String head = summary.split("[,:]| for | \\(", 2)[0];
                String again = fields.get(Keys.RETRANSMISSION) == null ? "" : " again";
                String terse = head.replace(" PSN", "")
                        .replace("Read Response", "Resp.")
                        .replace("Acknowledge", "ACK");
                yield List.of(
                        summary, head + again, terse + again, terse.replaceFirst("^(Send|Write|Resp\\.) ", "") + again);
            }
            case POST -> {
                String what = fields.text(Keys.WR_OPCODE).orElse("RECV");
                yield List.of(summary, "post " + what, "post " + what.replaceFirst("^(RDMA|ATOMIC)_", ""));
            }
            case COMPLETION -> {
                String status = fields.text(Keys.WC_STATUS).orElse("SUCCESS");
                String what =
                        status.equals("SUCCESS") ? fields.text(Keys.WC_OPCODE).orElse(status) : status;
                String id =
                        fields.text(Keys.WR_ID).map(given -> ", wr_id " + given).orElse("");
                yield List.of("CQE " + what + id, "CQE " + what, what);
            }
            case STATE_CHANGE ->
                List.of((fields.get(Keys.TO) instanceof Value.Inferred ? "≈ " : "")
                        + fields.text(Keys.FROM).map(from -> from + " → ").orElse("")
                        + fields.text(Keys.TO).orElse(summary));
            case TIMER ->
                List.of(
                        summary,
                        fields.text(Keys.TIMER).map(name -> name + " timer").orElse("timer"));
            case DROP -> {
                String fate = fields.get(Keys.REASON) instanceof Value.Inferred
                        ? "loss inferred"
                        : number + (fields.get(Keys.LOST) == null ? "dropped" : "lost");
                yield List.of(
                        summary,
                        fields.text(Keys.REASON).map(why -> fate + ": " + why).orElse(summary),
                        fate);
            }
            case REFUSED ->
                List.of(summary, "refused: " + fields.text(Keys.ERRNO).orElse(""));
            case ASYNC_EVENT -> List.of(summary, fields.text(Keys.ASYNC_EVENT).orElse(summary));
            default -> List.of(summary);
        };
    }
}
