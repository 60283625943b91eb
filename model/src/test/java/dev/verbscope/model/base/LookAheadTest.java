package dev.verbscope.model.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LookAheadTest {
    @Test
    void lookingAheadTakesNothingFromTheStream() throws IOException {
        var bytes = new byte[300_000];
        new Random(1).nextBytes(bytes);
        var stream = LookAhead.of(new ByteArrayInputStream(bytes));

        assertThat(stream.head(4)).isEqualTo(Arrays.copyOf(bytes, 4));
        assertThat(stream.head(100_000)).isEqualTo(Arrays.copyOf(bytes, 100_000));
        assertThat(stream.readAllBytes()).isEqualTo(bytes);
        assertThat(stream.pauses()).isFalse();
    }

    @Test
    void aPipeThatPausesGivesWhatHasComeAndLosesNothing() throws IOException {
        Pipe pipe = Pipe.open();
        var stream = LookAhead.of(Channels.newInputStream(pipe.source()));
        pipe.sink().write(ByteBuffer.wrap(new byte[] {1, 2}));

        assertThat(stream.head(1000)).containsExactly(1, 2);
        assertThat(stream.readNBytes(2)).containsExactly(1, 2);
        assertThat(stream.pauses()).isTrue();

        pipe.sink().write(ByteBuffer.wrap(new byte[] {3}));
        pipe.sink().close();
        assertThat(stream.readAllBytes()).containsExactly(3);
        assertThat(stream.exhausted()).isTrue();
    }
}
