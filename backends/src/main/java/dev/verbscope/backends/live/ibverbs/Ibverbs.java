package dev.verbscope.backends.live.ibverbs;

import dev.verbscope.backends.live.libc.Native;
import dev.verbscope.model.base.InputException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** libibverbs, loaded when first needed. */
final class Ibverbs {
    private static final Optional<SymbolLookup> LIBRARY = Native.library("libibverbs.so.1");
    private static final Map<String, MemorySegment> FUNCTIONS = new ConcurrentHashMap<>();

    private Ibverbs() {}

    /** Calls a function that returns a pointer. */
    static long pointer(String name, long... arguments) {
        return Native.call(FUNCTIONS.computeIfAbsent(name, _ -> library().findOrThrow(name)), arguments);
    }

    /** Calls a function that returns 0 or else fails, and returns the errno in whichever way it was given. */
    static int status(String name, long... arguments) {
        return errno(pointer(name, arguments));
    }

    /** Some calls return the errno, some providers its negative, and others -1 with errno set. */
    static int errno(long result) {
        int status = (int) result;
        return status == -1 ? Native.errno() : Math.abs(status);
    }

    private static SymbolLookup library() {
        return LIBRARY.orElseThrow(() -> new InputException(
                "libibverbs is not installed; on Debian, install libibverbs1 and ibverbs-providers"));
    }
}
