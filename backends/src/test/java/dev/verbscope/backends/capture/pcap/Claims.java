package dev.verbscope.backends.capture.pcap;

import dev.verbscope.backends.capture.pcap.TappedRun.Seen;
import dev.verbscope.backends.capture.pcap.TappedRun.Sent;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.diagnose.explain.Diagnosis;
import dev.verbscope.model.scenario.Fate;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Timeline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The findings about one random capture of one random simulation, beside what really happened. */
final class Claims {
    private static final Pattern NUMBER = Pattern.compile("[0-9][0-9,]*");
    private static final Pattern HEDGED = Pattern.compile("(?!.*(t least|, and )).*(, or |may have|capture shows).*");
    private static final long ANY = Long.MAX_VALUE;

    final String scenario;
    /** Where and how the capture was taken. */
    final String view;

    final List<Seen> frames;
    final byte[] capture;

    private final TappedRun run;
    private final boolean beginsLate;
    private final Diagnosis diagnosis;

    Claims(long seed) throws IOException {
        var random = new SplittableRandom(seed);
        scenario = FaultyScenario.of(random);
        run = new TappedRun(scenario);
        int place = random.nextInt(TappedRun.SENDERS, TappedRun.RECEIVERS + 1);
        List<Seen> all = run.seenAt(place);
        // Only the answers that follow a reset can show it.
        boolean partial = sent(each -> each.resets > 0) == 0;
        int from = random.nextInt(4) == 0 && partial ? random.nextInt(all.size()) : 0;
        int to = random.nextInt(4) == 0 && partial ? random.nextInt(from, all.size()) + 1 : all.size();
        int only = random.nextInt(8) == 0 && partial ? random.nextInt(2) : -1;
        boolean ids = random.nextBoolean();
        int snapLength = List.of(9000, 9000, 9000, 128, 128, 60).get(random.nextInt(6));
        beginsLate = from > 0;
        frames = all.subList(from, to).stream()
                .filter(seen -> only < 0 || seen.sent().side == only)
                .toList();
        view = "place %d, ids %s, frames %d to %d of %d, only side %d, snap length %d"
                .formatted(place, ids, from, to, all.size(), only, snapLength);
        capture = TappedRun.capture(frames, ids, snapLength);
        try (Timeline timeline = Wiretap.open(capture)) {
            diagnosis = Diagnosis.of(timeline, Progress.NONE);
        }
    }

    /** A finding may count no more than happened. One that names a doubt needs only some ground for it. */
    List<String> falseOnes() {
        var wrong = new ArrayList<String>();
        for (Finding finding : diagnosis.findings()) {
            Matcher number = NUMBER.matcher(finding.summary().replace("once", "1"));
            boolean hedged = HEDGED.matcher(finding.summary()).matches();
            long claimed =
                    !hedged && number.find() ? Long.parseLong(number.group().replace(",", "")) : 1;
            long most = hedged ? grounds(finding) : happened(finding);
            if (claimed > most) {
                wrong.add(finding.id() + " says \"" + finding.summary() + "\", against " + most);
            }
        }
        if (total("timeouts") > timeouts()) {
            wrong.add("timeouts is " + total("timeouts") + ", against " + timeouts());
        }
        return wrong;
    }

    long total(String name) {
        return diagnosis.wire().number(name).orElseThrow();
    }

    private long grounds(Finding finding) {
        return delayed()
                + (finding.id().equals("wire.loss")
                        ? sent(each -> each.fate == Fate.DROPPED || each.fate == Fate.CORRUPTED) + timeouts()
                        : seen(each -> each.copy() || each.sent().again));
    }

    private long happened(Finding finding) {
        return switch (finding.id()) {
            case "wire.loss" -> lost();
            case "wire.timeout", "wire.unanswered" -> timeouts();
            case "wire.reordering" -> late(frames);
            case "wire.duplicate" ->
                finding.summary().contains("response")
                        ? repeatedResponses()
                        : seen(each -> each.copy() && each.sent().opcode.request());
            case "wire.retransmission" -> finding.summary().contains("NAK") ? ANY : sent(each -> each.again);
            case "wire.psn-jump" ->
                frames.stream()
                        .filter(each -> each.sent().resets > 0)
                        .map(each -> each.sent().qp)
                        .distinct()
                        .count();
            case "wire.bad-icrc" -> seen(each -> each.arrived() && each.sent().fate == Fate.CORRUPTED);
            case "capture.missed" -> beginsLate ? ANY : 0;
            // These only count packets that are there, or claim nothing.
            case "wire.rnr", "wire.invalid-request", "wire.remote-access", "wire.gap" -> ANY;
            case "capture.contents", "capture.empty" -> ANY;
            default -> 0;
        };
    }

    /** Packets that never came to the capture point, or not before the capture ended. */
    long lost() {
        var absent = new HashSet<>(run.packets);
        frames.forEach(each -> absent.remove(each.sent()));
        var numbers = frames.stream().mapToLong(each -> each.sent().number).summaryStatistics();
        return absent.stream()
                .filter(each -> each.number < numbers.getMax())
                .filter(each -> each.number > numbers.getMin() || each.fate == Fate.DROPPED || !beginsLate)
                .count();
    }

    /** Those that led to a retransmission which the capture has. */
    long timeouts() {
        return frames.stream()
                .mapToLong(each -> each.sent().timeout)
                .filter(event -> event != Event.NO_CAUSE)
                .distinct()
                .count();
    }

    private long repeatedResponses() {
        if (!beginsLate && delayed() + sent(each -> each.fate == Fate.DUPLICATED) == 0) {
            return 0;
        }
        var before = new HashSet<List<Object>>();
        return frames.stream()
                .map(Seen::sent)
                .filter(each -> each.opcode.response() && !before.add(List.of(each.qp, each.resets, each.psn)))
                .count();
    }

    private long delayed() {
        return late(run.seenAt(0)) + late(run.seenAt(1));
    }

    /** Frames that came behind one that their QP sent later. */
    private static long late(List<Seen> frames) {
        var newest = new HashMap<ObjectId, Long>();
        return frames.stream()
                .map(Seen::sent)
                .filter(each -> newest.merge(each.qp, each.number, Math::max) > each.number)
                .count();
    }

    private long sent(Predicate<Sent> test) {
        return run.packets.stream().filter(test).count();
    }

    long seen(Predicate<Seen> test) {
        return frames.stream().filter(test).count();
    }
}
