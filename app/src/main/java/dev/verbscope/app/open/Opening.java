package dev.verbscope.app.open;

import dev.verbscope.model.timeline.Timeline;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Something for the window to open.
 *
 * @param file where it can be read again, if anywhere
 * @param opener may wait for a pipe or a host, and throws {@code InputException}
 */
public record Opening(String title, @Nullable Path file, Supplier<Timeline> opener) {
    public static Opening of(Input input) {
        return new Opening(input.name(), input.file().orElse(null), () -> Editable.open(input));
    }

    public static Opening of(Path file) {
        return new Opening(file.toString(), file, () -> Editable.open(Input.of(file)));
    }

    /** Begins to open now, on a thread of its own, while the caller gets the window ready. */
    public Opening started() {
        var result = new FutureTask<>(opener::get);
        Thread.ofPlatform().daemon().name("open " + title).start(result);
        return new Opening(title, file, () -> {
            try {
                return result.get();
            } catch (ExecutionException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            }
        });
    }
}
