package dev.verbscope.backends.live.netlink;

import dev.verbscope.backends.live.libc.Libc;
import dev.verbscope.model.fuzz.Fuzz;
import dev.verbscope.model.timeline.ObjectKind;
import java.io.IOException;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class NetlinkFuzzTest {
    @Test
    void netlink() throws IOException {
        var recorded = new NetlinkReaderTest.Recorded();
        List<ScriptedKernel.Request> requests = recorded.answers.keySet().stream()
                .sorted(Comparator.comparing(
                        request -> request.command() + " " + request.dump() + new TreeMap<>(request.arguments())))
                .toList();
        byte[] done = Message.status(Netlink.NLMSG_DONE, 0);
        Fuzz.run("netlink", 500, 16, mutator -> {
            ScriptedKernel.Request victim = mutator.oneOf(requests);
            byte[] damaged = mutator.binary(List.of(recorded.answers.get(victim).getFirst()));
            var kernel = new ScriptedKernel() {
                @Override
                Iterator<byte[]> answer(Request request) {
                    // Only what leads to the damaged reply is answered in full, for speed.
                    return request.equals(victim)
                            ? List.of(damaged, done).iterator()
                            : request.command() == Nldev.CMD_GET
                                    ? recorded.answer(request)
                                    : request.dump() ? List.of(done).iterator() : refusal(Libc.EINVAL);
                }
            };
            try {
                return !NetlinkReaderTest.read(kernel, mutator.below(2) == 0)
                        .all(ObjectKind.DEVICE)
                        .isEmpty();
            } catch (IOException malformed) {
                return false;
            }
        });
    }
}
