package dev.verbscope.backends.live.ibverbs;

import dev.verbscope.backends.live.libc.Libc;
import dev.verbscope.backends.live.libc.Native;
import dev.verbscope.model.verbs.Errno;
import dev.verbscope.model.verbs.Verbs;
import dev.verbscope.model.verbs.VerbsException;
import java.util.LinkedHashMap;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.function.LongToIntFunction;

/** The objects that a run has made on a device, each with the call that frees it. */
final class Handles {
    /** {@code free} takes the address, and returns an errno. */
    private record Made(int handle, long address, LongToIntFunction free) {}

    private final SequencedMap<Integer, Made> living = new LinkedHashMap<>();
    private int next;

    /** Takes what a call that makes an object returned, straight after that call. */
    int add(String call, long address, LongToIntFunction free) {
        if (address == 0) {
            throw failure(call, Native.errno());
        }
        living.put(next, new Made(next, address, free));
        return next++;
    }

    /** As above, for an object that a function of the library frees. */
    int add(String call, long address, String destroy) {
        return add(call, address, object -> Ibverbs.status(destroy, object));
    }

    long address(int handle) {
        Made made = living.get(handle);
        if (made == null) {
            throw new VerbsException(Errno.EINVAL, "the object has been destroyed");
        }
        return made.address();
    }

    /** The handle of the object at an address, or {@link Verbs#NONE}. */
    int at(long address) {
        return living.values().stream()
                .filter(made -> made.address() == address)
                .mapToInt(Made::handle)
                .findFirst()
                .orElse(Verbs.NONE);
    }

    void destroy(int handle) {
        long address = address(handle);
        check("destroying it", Objects.requireNonNull(living.get(handle)).free().applyAsInt(address));
        living.remove(handle);
    }

    /** Newest first. Whatever will not go, the kernel frees when the device is closed. */
    void destroyAll() {
        for (Made made : living.reversed().values()) {
            int _ = made.free().applyAsInt(made.address());
        }
        living.clear();
    }

    static void check(String call, int errno) {
        if (errno != 0) {
            throw failure(call, errno);
        }
    }

    private static VerbsException failure(String call, int errno) {
        String hint = call.equals("ibv_reg_mr") && (errno == Errno.ENOMEM.code() || errno == Errno.EPERM.code())
                ? "; see the limit on locked memory, ulimit -l"
                : "";
        return new VerbsException(errno, call + " failed: " + Libc.describe(errno) + hint, VerbsException.NO_REQUEST);
    }
}
