package dev.verbscope.backends.live.rings;

import dev.verbscope.model.TestData;
import dev.verbscope.model.fuzz.Fuzz;
import dev.verbscope.model.timeline.Ring;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A ring's owner can write anything to it, its header included. */
class RxeRingFuzzTest {
    @Test
    void rxeRings() throws IOException {
        List<byte[]> rings = Fuzz.files(TestData.files("rxe/tools", ".bin"));
        List<byte[]> headers =
                rings.stream().map(ring -> Arrays.copyOf(ring, 8)).toList();
        Fuzz.run("rxe rings", 1000, 4, mutator -> {
            ByteBuffer bytes = ByteBuffer.wrap(mutator.binary(rings)).order(ByteOrder.LITTLE_ENDIAN);
            if (mutator.below(4) == 0) {
                byte[] header = mutator.binary(headers);
                bytes.put(0, header, 0, Math.min(header.length, bytes.limit()));
            }
            Ring ring = RxeRing.read(
                    () -> bytes, "SQ", mutator.oneOf(List.of(SlotKind.values())), mutator.below(2) == 0, null);
            return ring != null && ring.entry(ring.slots() - 1).bytes().length() == ring.slotBytes();
        });
    }
}
