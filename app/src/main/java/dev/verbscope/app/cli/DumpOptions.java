package dev.verbscope.app.cli;

import dev.verbscope.app.open.Input;
import dev.verbscope.backends.capture.dump.Dump;
import dev.verbscope.backends.capture.dump.DumpReader;
import dev.verbscope.backends.capture.dump.Order;
import dev.verbscope.backends.capture.dump.Wishes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.btf.Btf;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.layout.Literals;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read dumps, which {@code decode} and {@code diff} share. */
final class DumpOptions {
    @Option(
            names = "--byte-order",
            paramLabel = "little|big",
            description = "How words of several bytes were printed, where the text does not say.")
    private @Nullable Order order;

    @Option(names = "--binary", description = "The file is the bytes themselves, even if it looks like text.")
    private boolean binary;

    @Option(names = "--slot", paramLabel = "BYTES", description = "Read each dump as a ring with slots of this size.")
    private @Nullable String slot;

    @Option(names = "--btf", paramLabel = "FILE", description = "A kernel's or module's BTF, for --type.")
    private @Nullable Path btf;

    @Option(names = "--btf-base", paramLabel = "FILE", description = "A module's kernel; by default vmlinux beside it.")
    private @Nullable Path btfBase;

    @Option(names = "--type", paramLabel = "NAME", description = "Decode as this struct or union of the BTF.")
    private @Nullable String type;

    /** {@code layoutId} is null unless the user named a layout. */
    Wishes wishes(@Nullable String layoutId, Terminal terminal) {
        if ((btf == null) != (type == null) || (btf == null && btfBase != null)) {
            throw new InputException("--btf and --type go together");
        } else if (btf != null && layoutId != null) {
            throw new InputException("give either --layout or --btf");
        }
        long slotBytes = slot == null ? 0 : Literals.number(slot);
        if (slot != null && (slotBytes <= 0 || slotBytes > Integer.MAX_VALUE)) {
            throw new InputException("--slot must be a positive number of bytes");
        }
        Layout layout = layoutId == null ? null : Catalog.standard().get(layoutId);
        Catalog.standard().problems().forEach(terminal::warn);
        if (btf != null && type != null) {
            Path kernel = btfBase;
            layout = (kernel == null ? Btf.read(btf) : Btf.read(btf, () -> Btf.read(kernel))).layout(type);
            Catalog.standard().add(layout);
        }
        return new Wishes(layout, order, (int) slotBytes, binary);
    }

    /** Reads an input to its end, with progress, and closes it. */
    static void read(Input input, Wishes wishes, Terminal terminal, Consumer<Dump> sink) {
        try (input) {
            var outcome = DumpReader.read(
                    input.stream(), input.size(), wishes, terminal.progress(input.name()), new DumpReader.Listener() {
                        @Override
                        public void dump(Dump dump) {
                            sink.accept(dump);
                        }

                        @Override
                        public void paused(long heldFrom) {
                            terminal.flush();
                        }
                    });
            if (outcome.cutShort()) {
                terminal.warn(input.name() + ": the compressed file breaks off after "
                        + Words.count(outcome.lines(), "line"));
            }
            if (outcome.unreadable().isPresent()) {
                throw outcome.unreadable().get();
            }
        } catch (IOException e) {
            throw InputException.of(input.name(), e);
        } catch (InputException e) {
            throw e.in(input.name());
        }
    }
}
