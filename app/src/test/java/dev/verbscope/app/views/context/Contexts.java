package dev.verbscope.app.views.context;

import dev.verbscope.model.TestData;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Structure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/** Timelines that hold the bytes which the drivers' own code wrote for the layouts' test vectors. */
final class Contexts {
    static final String GEN3 = "irdma.qpc.roce.gen3";
    static final ObjectId QP =
            ObjectId.host("a").child(ObjectKind.DEVICE, "irdma0").child(ObjectKind.QP, 5);

    private Contexts() {}

    /** The first realistic vector. For GEN3 it has destqp 0x1c7, psnnxt 0x1f4c40 and the destination 192.0.2.252. */
    static Bytes vector(String layout) {
        try (var lines = Files.lines(TestData.path("layouts/" + layout + ".jsonl"))) {
            String line = lines.filter(each -> each.contains("\"realistic\""))
                    .findFirst()
                    .orElseThrow();
            return Bytes.ofHex(JsonMapper.shared().readTree(line).get("hex").asString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Structure context(Bytes bytes) {
        return new Structure("QP context", GEN3, bytes);
    }

    /** One QP, dumped once for each structure. */
    static Journal dumped(Structure... versions) {
        var journal = new Journal(new Source("dmesg.txt", Origin.TEXT, ""));
        for (Structure version : versions) {
            journal.put(ObjectState.of(QP).withStructures(List.of(version)));
            journal.append(Event.of(EventKind.DUMP, "dumped").subject(QP).structure(version));
        }
        journal.setStatus(Status.DONE);
        return journal;
    }
}
