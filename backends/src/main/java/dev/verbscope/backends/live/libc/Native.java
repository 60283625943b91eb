package dev.verbscope.backends.live.libc;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Optional;

/**
 * Calls C functions whose arguments and result are all integers or pointers. On 64-bit Linux those travel in
 * registers and spare ones are ignored, so one method handle serves them all; making a handle for each shape would
 * cost tens of milliseconds apiece at start-up. Cast the result to {@code int} where the function returns one.
 */
@SuppressWarnings("restricted")
public final class Native {
    private static final Linker LINKER = Linker.nativeLinker();
    private static final MethodHandle CALL = LINKER.downcallHandle(
            FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
            Linker.Option.captureCallState("errno"));
    private static final ThreadLocal<MemorySegment> STATE =
            ThreadLocal.withInitial(() -> Arena.ofAuto().allocate(Linker.Option.captureStateLayout()));

    private Native() {}

    /** Up to six arguments. */
    public static long call(MemorySegment function, long... arguments) {
        long[] a = Arrays.copyOf(arguments, 6);
        try {
            return (long) CALL.invokeExact(function, STATE.get(), a[0], a[1], a[2], a[3], a[4], a[5]);
        } catch (Throwable e) {
            throw new IllegalStateException("a native call failed", e);
        }
    }

    /** What errno was just after this thread's latest call. On Linux it is all that the captured state holds. */
    public static int errno() {
        return STATE.get().get(JAVA_INT, 0);
    }

    static MemorySegment standard(String name) {
        return LINKER.defaultLookup().findOrThrow(name);
    }

    /** A shared library, which then stays loaded; empty if it is not installed. */
    public static Optional<SymbolLookup> library(String name) {
        try {
            return Optional.of(SymbolLookup.libraryLookup(name, Arena.global()));
        } catch (IllegalArgumentException absent) {
            return Optional.empty();
        }
    }

    /** Memory that C owns. */
    public static MemorySegment memory(long address, long size) {
        return MemorySegment.ofAddress(address).reinterpret(size);
    }

    public static String string(long address) {
        return memory(address, Long.MAX_VALUE).getString(0);
    }
}
