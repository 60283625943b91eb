package dev.verbscope.backends.capture.tool;

import dev.verbscope.model.TestData;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.diagnose.explain.Diagnosis;
import dev.verbscope.model.fuzz.Fuzz;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ListingFuzzTest {
    private static final int SAMPLE = 500;

    @Test
    void listings() throws IOException {
        var samples = new ArrayList<>(List.of(
                "CA 'rxe0'\n\tNumber of ports: 1\n\tPort 1:\n\t\tState: Down\n\t\tRate: 100\n\t\tBase lid: 65535\n",
                "Infiniband device 'rxe0' port 1 status:\n\tstate:\t 2: INIT\n\trate:\t 100 Gb/sec (4X EDR)\n",
                """
                {"host":"h","devices":[{"name":"rxe0","ports":[{"port":1,"state":"DOWN","counters":{"sent_pkts":5}}],
                "qps":[{"qpn":17,"state":"ERR","dest_qpn":18,"inferred":["state"]}],"mrs":[{"mrn":1,"rkey":7}]}]}
                """));
        for (Path file : TestData.files("rxe/tools", "")) {
            if (file.getFileName().toString().matches("(rdma|ibv|sysfs).*")) {
                String text = Files.readString(file);
                for (int at = 0; at < text.length(); at += SAMPLE) {
                    String part = text.substring(at, Math.min(text.length(), at + SAMPLE));
                    if (at == 0 || !text.startsWith("[")) {
                        samples.add(at > 0 && text.startsWith("hca_id") ? "hca_id: rxe0\n" + part : part);
                    }
                }
            }
        }
        List<byte[]> texts = Fuzz.texts(samples.stream());
        Fuzz.run("listings", 1000, 16, mutator -> {
            // Listed twice, an object has a history, and its changes are told.
            String earlier = mutator.below(4) == 0 ? mutator.oneOf(samples) + "\n" : "";
            Listings listings = Listings.parse(ObjectId.host("host"), earlier + mutator.string(texts));
            var journal = new Journal(new Source("", Origin.TEXT, ""));
            listings.appendTo(journal);
            if (mutator.below(4) == 0) {
                Diagnosis.of(journal, Progress.NONE);
            }
            return !listings.isEmpty();
        });
    }
}
