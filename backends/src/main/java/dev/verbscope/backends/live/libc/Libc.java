package dev.verbscope.backends.live.libc;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The few functions of the C library that Java has no way to. Constants are those of x86-64 and arm64 Linux. */
public final class Libc {
    public static final int EPERM = 1;
    public static final int ENOENT = 2;
    public static final int EINTR = 4;
    public static final int EAGAIN = 11;
    public static final int EINVAL = 22;
    public static final int EMSGSIZE = 90;
    public static final int AF_NETLINK = 16;
    public static final int SOCK_RAW = 3;
    public static final int SOCK_CLOEXEC = 0x8_0000;
    public static final int MSG_TRUNC = 0x20;
    public static final int O_NONBLOCK = 0x800;
    public static final int O_CLOEXEC = 0x8_0000;
    public static final int POLLIN = 1;
    public static final int CLOCK_THREAD_CPUTIME_ID = 3;

    private static final Map<String, MemorySegment> FUNCTIONS = new ConcurrentHashMap<>();

    private Libc() {}

    public static int socket(int domain, int type, int protocol) throws Failure {
        return checked("socket", domain, type, protocol);
    }

    public static void send(int descriptor, MemorySegment bytes, int length) throws Failure {
        checked("send", descriptor, bytes.address(), length, 0);
    }

    public static int receive(int descriptor, MemorySegment buffer, int flags) throws Failure {
        return checked("recv", descriptor, buffer.address(), buffer.byteSize(), flags);
    }

    /** Opens a file for reading that never waits. */
    public static int openWithoutBlocking(Path file) throws Failure {
        try (var arena = Arena.ofConfined()) {
            return checked("open", arena.allocateFrom(file.toString()).address(), O_NONBLOCK | O_CLOEXEC);
        }
    }

    /** Returns 0 where there is nothing to read yet. */
    public static int read(int descriptor, MemorySegment buffer) throws Failure {
        try {
            return checked("read", descriptor, buffer.address(), buffer.byteSize());
        } catch (Failure e) {
            if (e.errno() == EAGAIN) {
                return 0;
            }
            throw e;
        }
    }

    /** Whether a read would not wait. */
    public static boolean readable(int descriptor) {
        try (var arena = Arena.ofConfined()) {
            MemorySegment pollfd = arena.allocate(8, 4);
            pollfd.set(JAVA_INT, 0, descriptor);
            pollfd.set(JAVA_SHORT, 4, (short) POLLIN);
            return call("poll", pollfd.address(), 1, 0) > 0 && (pollfd.get(JAVA_SHORT, 6) & POLLIN) != 0;
        }
    }

    public static void close(int descriptor) {
        call("close", descriptor);
    }

    /** The CPU time that this thread has used, in the kernel too. */
    public static long threadCpuNanos() {
        try (var arena = Arena.ofConfined()) {
            MemorySegment time = arena.allocate(16, 8);
            call("clock_gettime", CLOCK_THREAD_CPUTIME_ID, time.address());
            return time.get(JAVA_LONG, 0) * 1_000_000_000 + time.get(JAVA_LONG, 8);
        }
    }

    public static String describe(int errno) {
        return Native.string(Native.call(function("strerror"), errno));
    }

    private static int checked(String name, long... arguments) throws Failure {
        while (true) {
            int result = call(name, arguments);
            if (result >= 0) {
                return result;
            }
            int errno = Native.errno();
            if (errno != EINTR) {
                throw new Failure(errno, name + ": " + describe(errno));
            }
        }
    }

    private static int call(String name, long... arguments) {
        return (int) Native.call(function(name), arguments);
    }

    private static MemorySegment function(String name) {
        return FUNCTIONS.computeIfAbsent(name, Native::standard);
    }
}
