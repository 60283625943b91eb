package dev.verbscope.model.diagnose.wire;

import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.diagnose.Evidence;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.diagnose.Inquiry;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.timeline.packet.WireKeys;
import dev.verbscope.model.timeline.packet.WireTally;
import dev.verbscope.model.wire.Aeth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The symptoms of a timeline's packets, counted once for all the rules about them. */
public final class Traffic {
    /** A timeline that has not counted for itself is looked at this far, since each event costs a replay. */
    private static final int MOST_EVENTS = 200_000;

    private static final int MOST_EVIDENCE = 6;
    private static final int MOST_NAMED = 3;
    private static final Symptom[] SYMPTOMS = Symptom.values();

    final Inquiry inquiry;
    final WireTally tally;
    final boolean capture;

    private long scanned;

    public Traffic(Inquiry inquiry) {
        this.inquiry = inquiry;
        capture = inquiry.timeline().source().origin() == Origin.CAPTURE;
        Optional<WireTally.Kept> kept = inquiry.timeline().ability(WireTally.Kept.class);
        tally = kept.map(WireTally.Kept::tally).orElseGet(WireTally::new);
        if (kept.isEmpty()) {
            var plain = EventMask.of(EventKind.PACKET, EventKind.DROP, EventKind.TIMER);
            var kinds = capture ? plain.or(EventMask.of(EventKind.GAP, EventKind.NOTE)) : plain;
            inquiry.scan(kinds.atLeast(Severity.NOTICE), event -> {
                count(event);
                return capture || ++scanned < MOST_EVENTS;
            });
            if (capture) {
                tally.packets = total(ObjectKind.QP, WireKeys.PACKETS);
                tally.unchecked = total(ObjectKind.QP, WireKeys.UNCHECKED);
                tally.frames = tally.packets;
            } else if (!inquiry.all(ObjectKind.SWITCH).isEmpty()) {
                tally.pauses = total(ObjectKind.SWITCH, WireKeys.PAUSES);
                tally.add(Symptom.CONGESTION_MARK, total(ObjectKind.SWITCH, Symptom.CONGESTION_MARK.counter()));
                tally.add(Symptom.CNP, total(ObjectKind.QP, Symptom.CNP.counter()));
            }
        }
    }

    private long total(ObjectKind kind, String counter) {
        return inquiry.all(kind).stream()
                .mapToLong(object -> object.counters().number(counter).orElse(0))
                .sum();
    }

    private void count(Event event) {
        if (capture) {
            for (Symptom symptom : SYMPTOMS) {
                if (symptom.in(event) > 0) {
                    tally.add(symptom, symptom.in(event), event.index());
                }
            }
            long waited = event.fields().number(WireKeys.WAITED).orElse(0);
            tally.timeoutNanos += Symptom.TIMEOUT.in(event) > 0 ? waited : 0;
            tally.rnrNanos += event.kind() == EventKind.TIMER ? 0 : waited;
        } else {
            simulated(event).forEach(symptom -> tally.add(symptom, 1, event.index()));
        }
    }

    /** A simulation need not infer: it says outright that a packet was dropped, or that a timer ran out. */
    private static List<Symptom> simulated(Event event) {
        Values fields = event.fields();
        var found = new ArrayList<Symptom>(1);
        if (event.kind() == EventKind.DROP) {
            boolean corrupt = fields.text(Keys.REASON).orElse("").equals(WireKeys.WRONG_ICRC);
            found.add(fields.get(Keys.LOST) != null ? Symptom.DROPPED : corrupt ? Symptom.BAD_ICRC : Symptom.DISCARDED);
        } else if (event.kind() == EventKind.TIMER
                && fields.text(Keys.TIMER).orElse("").equalsIgnoreCase("ACK")) {
            found.add(Symptom.TIMEOUT);
        } else if (event.kind() == EventKind.PACKET) {
            if (Symptom.RETRANSMITTED.in(event) > 0) {
                found.add(Symptom.RETRANSMITTED);
            }
            Aeth.Nak nak = Aeth.nak((int) fields.number(Keys.SYNDROME).orElse(Aeth.ACK));
            if (nak != null) {
                found.add(Symptom.of(nak));
            }
        }
        return found;
    }

    /** A capture's totals under the names of the JSON output; nothing for any other timeline. */
    public Values totals() {
        if (!capture) {
            return Values.NONE;
        }
        var totals = Values.builder().put("packets", tally.packets, Unit.COUNT).put("frames", tally.frames, Unit.COUNT);
        for (Symptom symptom : SYMPTOMS) {
            if (symptom != Symptom.DROPPED && symptom != Symptom.DISCARDED) {
                totals.put(symptom.counter(), tally.count(symptom), Unit.COUNT);
            }
        }
        return totals.put(WireKeys.UNCHECKED, tally.unchecked, Unit.COUNT)
                .put(WireKeys.PAUSES, tally.pauses, Unit.COUNT)
                .build();
    }

    /** Begins a finding about some symptoms, as grave as the first, with their senders and first events. */
    Finding.Builder finding(String id, String summary, Symptom... symptoms) {
        var finding = Finding.of(id, symptoms[0].severity(), Words.capitalised(summary));
        return finding.evidence(evidence(symptoms)).evidence(senders(symptoms));
    }

    boolean any(Symptom... symptoms) {
        return tally.count(symptoms) > 0;
    }

    /** "3 packets", or "3 or more packets" if not all were counted. */
    String count(String noun, Symptom... symptoms) {
        long count = tally.count(symptoms);
        return Quantities.grouped(count)
                + (scanned >= MOST_EVENTS ? " or more " : " ")
                + noun
                + (count == 1 ? "" : "s");
    }

    /** For a count that a capture can only bound from below. */
    String atLeast() {
        return capture ? "at least " : "";
    }

    String times(Symptom symptom) {
        return tally.count(symptom) == 1 ? "once" : count("time", symptom);
    }

    /** As {@link #count}, with "was" or "were" after it. */
    String were(String noun, Symptom... symptoms) {
        return count(noun, symptoms) + (tally.count(symptoms) == 1 ? " was" : " were");
    }

    static String were(long count, String noun) {
        return Words.count(count, noun) + (count == 1 ? " was" : " were");
    }

    List<Event> examples(Symptom symptom) {
        return tally.examples(symptom).stream()
                .flatMap(index -> inquiry.timeline().event(index).stream())
                .toList();
    }

    /** The first few events of each symptom, in the order in which they happened. */
    List<Evidence> evidence(Symptom... symptoms) {
        long present = Arrays.stream(symptoms).filter(this::any).count();
        return Arrays.stream(symptoms)
                .flatMap(symptom ->
                        tally.examples(symptom).stream().limit(Math.max(1, MOST_EVIDENCE / Math.max(1, present))))
                .distinct()
                .sorted()
                .flatMap(index -> inquiry.timeline().event(index).stream())
                .map(Evidence::of)
                .toList();
    }

    /** The QPs of a capture that sent most of the packets concerned, or the switch of a simulation. */
    private List<Evidence> senders(Symptom... symptoms) {
        record Share(ObjectState qp, String counter, long count) {}
        var shares = new ArrayList<Share>();
        for (ObjectState qp : inquiry.all(capture ? ObjectKind.QP : ObjectKind.SWITCH)) {
            for (Symptom symptom : symptoms) {
                long count = qp.counters().number(symptom.counter()).orElse(0);
                if (count > 0) {
                    shares.add(new Share(qp, symptom.counter(), count));
                }
            }
        }
        return shares.stream()
                .sorted(Comparator.comparingLong(Share::count).reversed())
                .limit(MOST_NAMED)
                .map(share -> Evidence.of(
                        share.qp().id(),
                        share.counter(),
                        share.counter() + " is " + Quantities.grouped(share.count())
                                + (capture ? ", in what it sent" + towards(share.qp()) : "")))
                .toList();
    }

    /** " to 10.0.0.2 QP 0x12", or nothing for a QP that sends datagrams. */
    static String towards(ObjectState qp) {
        return qp.attributes()
                .link(Keys.PEER)
                .map(peer -> " to " + peer.root().label() + " " + peer.label())
                .orElse("");
    }
}
