package dev.verbscope.backends.live.trace;

import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.backends.live.netlink.NetlinkReader;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.Coded;
import dev.verbscope.model.verbs.Gid;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the hits of our three probes together into calls, thread by thread. */
final class TraceLines {
    private static final Pattern HIT = Pattern.compile(
            "\\s*(.*)-(\\d{1,10})\\s+(?:\\(.*?\\)\\s+)?\\[\\d+]\\s+(?:\\S+\\s+)?(\\d{1,10})\\.(\\d{6}): (enter|check|leave): \\(.*?\\) (.*)");
    private static final Pattern LOST = Pattern.compile("CPU:\\d+ \\[LOST.*");
    /** A thread whose return was missed would otherwise wait for ever. */
    private static final long LONGEST_CALL = TimeUnit.SECONDS.toNanos(60);

    private final Map<Long, Call> underWay = new HashMap<>();
    private final StringBuilder partial = new StringBuilder();
    private boolean lost;

    /** Takes more of trace_pipe's text, and returns the calls that ended in it. */
    List<Call> accept(String text) {
        int end = partial.append(text).lastIndexOf("\n") + 1;
        var ended = new ArrayList<Call>();
        partial.substring(0, end).lines().forEach(line -> accept(line, ended));
        partial.delete(0, end);
        return ended;
    }

    private void accept(String line, List<Call> ended) {
        Matcher hit = HIT.matcher(line);
        if (!hit.matches()) {
            if (LOST.matcher(line).matches()) {
                lost = true;
                underWay.clear();
            }
            return;
        }
        long thread = Long.parseLong(hit.group(2));
        long nanos = Long.parseLong(hit.group(3)) * 1_000_000_000 + Long.parseLong(hit.group(4)) * 1000;
        var fields = new HashMap<String, String>();
        for (String pair : hit.group(6).split(" ", -1)) {
            fields.put(pair.substring(0, Math.max(0, pair.indexOf('='))), pair.substring(pair.indexOf('=') + 1));
        }
        Call call = underWay.remove(thread);
        if (hit.group(5).equals("enter")) {
            Values.Builder caller = Values.builder().put(Keys.PID, thread, Unit.NUMBER);
            underWay.put(
                    thread,
                    entered(
                            nanos,
                            fields,
                            (hit.group(1).equals("<...>") ? caller : caller.put(Keys.COMMAND, hit.group(1))).build()));
        } else if (call != null && hit.group(5).equals("check")) {
            // With CUR_STATE in the mask, the driver checks against what the caller claims.
            QpState from = QpAttribute.CUR_STATE.in(call.mask())
                    ? null
                    : Coded.find(QpState.class, number(fields, "from")).orElse(null);
            underWay.put(thread, call.checkedFrom(from));
        } else if (call != null) {
            ended.add(call.returned(nanos, Math.abs((int) number(fields, "result"))));
        }
    }

    private static Call entered(long nanos, Map<String, String> fields, Values caller) {
        QpAttributes given = QpAttributes.ZERO.with(
                new Gid(Long.reverseBytes(number(fields, "gid_high")), Long.reverseBytes(number(fields, "gid_low"))));
        for (QpField field : QpField.values()) {
            given = given.with(field, number(fields, field.key()) & (field == QpField.IS_GLOBAL ? 1 : -1));
        }
        Values.Builder identity = Values.builder()
                .put(Keys.TYPE, NetlinkReader.qpType(number(fields, "type")))
                .put(Keys.QPN, number(fields, "qpn"), Unit.HEX);
        if (number(fields, "port") != 0) {
            identity.put(Keys.PORT, number(fields, "port"), Unit.NUMBER);
        }
        return new Call(
                nanos,
                fields.getOrDefault("dev", "").replace("\"", ""),
                number(fields, "index"),
                identity.build(),
                null,
                given,
                (int) number(fields, "mask"),
                0,
                caller);
    }

    private static long number(Map<String, String> fields, String name) {
        return Facts.parse(fields.getOrDefault(name, "")).orElse(0);
    }

    /** The calls that have begun and not returned by a moment on the monotonic clock. */
    Collection<Call> underWay(long nanos) {
        underWay.values().removeIf(call -> nanos - call.nanos() > LONGEST_CALL);
        return underWay.values();
    }

    /** Whether the kernel has dropped hits since this was last asked. */
    boolean takeLoss() {
        boolean was = lost;
        lost = false;
        return was;
    }
}
