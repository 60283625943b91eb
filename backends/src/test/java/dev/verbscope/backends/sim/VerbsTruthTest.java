package dev.verbscope.backends.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.verbs.Access;
import dev.verbscope.model.verbs.Errno;
import dev.verbscope.model.verbs.Flag;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpCapacity;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.Transitions;
import dev.verbscope.model.verbs.Verbs;
import dev.verbscope.model.verbs.VerbsException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Every create and modify trial that was made on the real driver, made again on the rxe engine. */
class VerbsTruthTest {
    private static final Scenario PLAIN = Scenario.parse("setup: {}");
    private static final QpCapacity SMALL = new QpCapacity(4, 4, 1, 1, 0);
    private static final long ADDRESS = 0x1000_0000;

    private Run run;
    private Verbs verbs;
    private int pd;
    private int cq;

    @Test
    void everyTrialHasTheRealDriversOutcome() throws IOException {
        List<String> lines = Files.readAllLines(TestData.path("rxe/modify-qp.jsonl"));
        assertThat(lines).hasSize(1527);
        for (String line : lines) {
            run = new Run(PLAIN, Engine.named("rxe", 0), false);
            verbs = run.device(0);
            pd = verbs.allocatePd();
            cq = verbs.createCq(4, 0, "").handle();
            JsonNode trial = JsonMapper.shared().readTree(line);
            var outcome = new TreeMap<String, String>();
            try {
                attempt(trial, outcome);
                outcome.put("result", "ok");
            } catch (VerbsException e) {
                outcome.put("result", Errno.spell(e.errno()));
            }
            for (String key : List.of("result", "state_after", "queried", "got")) {
                if (trial.has(key)) {
                    assertThat(outcome.get(key))
                            .as(line)
                            .isEqualTo(
                                    key.equals("got")
                                            ? trial.get(key).toString()
                                            : trial.get(key).asString());
                }
            }
        }
    }

    private void attempt(JsonNode trial, Map<String, String> outcome) {
        JsonNode asked = trial.path("asked");
        switch (trial.get("test").asString()) {
            case "transition", "value" -> modify(trial, outcome);
            case "create_cq" ->
                outcome.put(
                        "got",
                        "{\"cqe\":%d}"
                                .formatted(verbs.createCq(
                                                asked.get("cqe").asInt(),
                                                asked.get("comp_vector").asInt(),
                                                "")
                                        .entries()));
            case "create_srq" -> {
                Verbs.Queue srq = verbs.createSrq(
                        pd, asked.get("max_wr").asInt(), asked.get("max_sge").asInt());
                outcome.put("got", "{\"max_wr\":%d,\"max_sge\":%d}".formatted(srq.entries(), srq.sges()));
            }
            case "create_qp" -> {
                int[] sizes =
                        asked.valueStream().skip(1).mapToInt(JsonNode::asInt).toArray();
                QpCapacity got = create(asked, new QpCapacity(sizes[0], sizes[1], sizes[2], sizes[3], sizes[4]))
                        .capacity();
                outcome.put(
                        "got",
                        "{\"max_send_wr\":%d,\"max_recv_wr\":%d,\"max_send_sge\":%d,\"max_recv_sge\":%d,\"max_inline_data\":%d}"
                                .formatted(
                                        got.sendRequests(),
                                        got.receiveRequests(),
                                        got.sendSges(),
                                        got.receiveSges(),
                                        got.inlineBytes()));
            }
            case "reg_mr" -> {
                int access = Flag.mask(asked.get("access")
                        .valueStream()
                        .map(name -> Access.valueOf(name.asString()))
                        .toList());
                verbs.registerMemory(
                        pd, verbs.allocate(ADDRESS, 4096), asked.get("length").asInt(), access, "");
            }
            case "destroy_in_use" -> {
                verbs.createQp(new Verbs.QpRequest(pd, QpType.RC, cq, cq, Verbs.NONE, SMALL, false), "");
                verbs.destroy(trial.get("object").asString().equals("cq") ? cq : pd);
            }
            default -> throw new AssertionError(trial);
        }
    }

    private void modify(JsonNode trial, Map<String, String> outcome) {
        QpType type = QpType.valueOf(trial.get("qp_type").asString());
        QpState from = QpState.valueOf(trial.get("from").asString());
        QpState to = QpState.valueOf(trial.get("to").asString());
        int qp = create(trial, SMALL).handle();
        QpAttributes good =
                PLAIN.sides().getFirst().attributes().with(run.device(1).gid());
        QpState at = QpState.RESET;
        while (at != from) {
            QpState next = from == QpState.ERR && at != QpState.RESET ? from : QpState.values()[at.code() + 1];
            verbs.modifyQp(
                    qp,
                    good.with(next),
                    Transitions.find(type, at, next).orElseThrow().minimalMask());
            while (run.work()) {}
            at = next;
        }
        QpAttributes given = good.with(to).with(QpField.CUR_QP_STATE, from.code());
        QpField field = trial.has("field")
                ? QpField.valueOf(trial.get("field").asString().toUpperCase(Locale.ROOT))
                : QpField.QP_STATE;
        try {
            if (trial.has("mask")) {
                verbs.modifyQp(
                        qp,
                        given,
                        Flag.mask(trial.get("mask")
                                .valueStream()
                                .map(name -> QpAttribute.valueOf(name.asString()))
                                .toList()));
            } else {
                verbs.modifyQp(
                        qp,
                        given.with(field, trial.get("value").asLong()),
                        Transitions.find(type, from, to).orElseThrow().minimalMask());
            }
        } finally {
            outcome.put("state_after", verbs.queryQp(qp).state().name());
            outcome.put("queried", Long.toString(verbs.queryQp(qp).unsigned(field)));
        }
    }

    private Verbs.QueuePair create(JsonNode typed, QpCapacity capacity) {
        return verbs.createQp(
                new Verbs.QpRequest(
                        pd, QpType.valueOf(typed.get("qp_type").asString()), cq, cq, Verbs.NONE, capacity, false),
                "");
    }
}
