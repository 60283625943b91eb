package dev.verbscope.backends.live.ibverbs;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.verbscope.backends.live.libc.Libc;
import dev.verbscope.backends.live.libc.Native;
import dev.verbscope.backends.live.libc.Struct;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.verbs.Errno;
import dev.verbscope.model.verbs.VerbsException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A device, opened through libibverbs. */
final class Context implements AutoCloseable {
    private final Struct.Instance context;
    /** Its folder in /sys/class/infiniband_verbs, which a container may lack. */
    private final @Nullable Path folder;

    private Context(long address) {
        context = Structs.CONTEXT.at(address);
        Path path = Path.of(
                Structs.DEVICE.at(context.get("device")).bytes("dev_path").getString(0));
        folder = Files.exists(path) ? path : null;
    }

    /** @throws InputException naming the devices that there are, or why this one would not open */
    static Context open(String name) {
        long list = Ibverbs.pointer("ibv_get_device_list", 0);
        var names = new ArrayList<String>();
        try {
            for (long at = list, device;
                    list != 0 && (device = Native.memory(at, 8).get(JAVA_LONG, 0)) != 0;
                    at += 8) {
                names.add(Native.string(Ibverbs.pointer("ibv_get_device_name", device)));
                if (names.getLast().equals(name)) {
                    long address = Ibverbs.pointer("ibv_open_device", device);
                    if (address == 0) {
                        throw new InputException(name, "cannot be opened: " + Libc.describe(Native.errno()));
                    }
                    return new Context(address);
                }
            }
        } finally {
            if (list != 0) {
                Ibverbs.pointer("ibv_free_device_list", list);
            }
        }
        throw new InputException(
                name,
                names.isEmpty()
                        ? "libibverbs finds no RDMA device on this machine"
                        : "no such device; libibverbs finds " + Words.list(names, "and"));
    }

    /** Some drivers, such as rxe, raise no event for this: the device works on, and its removal waits for us. */
    boolean removed() {
        return folder != null && !Files.exists(folder);
    }

    long address() {
        return context.address();
    }

    long get(String member) {
        return context.get(member);
    }

    /** Calls one of the functions that the header inlines, such as "post_send", through the provider's table. */
    long operation(String name, long... arguments) {
        long function = context.get("ops." + name);
        if (function == 0) {
            throw new VerbsException(Errno.EOPNOTSUPP, "the provider has no " + name);
        }
        return Native.call(MemorySegment.ofAddress(function), arguments);
    }

    /** Empty if there is no such port. */
    Optional<Struct.Instance> port(int number, Arena arena) {
        Struct.Instance port = Structs.PORT_ATTR.allocate(arena);
        // The library's own symbol fills in only the members that the oldest programs know.
        boolean answered = extended(
                        "query_port",
                        address(),
                        number,
                        port.address(),
                        port.type().size())
                || Ibverbs.status("ibv_query_port", address(), number, port.address()) == 0;
        return answered ? Optional.of(port) : Optional.empty();
    }

    /** Calls one of the provider's extended functions if it has that one, and tells whether all went well. */
    boolean extended(String name, long... arguments) {
        boolean present = outer("sz") >= before(name) + Structs.WHOLE_CONTEXT && outer(name) != 0;
        return present && (int) Native.call(MemorySegment.ofAddress(outer(name)), arguments) == 0;
    }

    private long outer(String member) {
        return Native.memory(address() - before(member), 8).get(JAVA_LONG, 0);
    }

    private static int before(String member) {
        return Objects.requireNonNull(Structs.BEFORE_CONTEXT.get(member));
    }

    @Override
    public void close() {
        Ibverbs.status("ibv_close_device", address());
    }
}
