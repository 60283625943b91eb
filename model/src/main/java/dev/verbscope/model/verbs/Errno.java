package dev.verbscope.model.verbs;

/** The error numbers that verbs calls return, as Linux numbers them on x86 and Arm. */
public enum Errno implements Coded {
    EPERM(1),
    ENOENT(2),
    EINTR(4),
    EIO(5),
    ENXIO(6),
    E2BIG(7),
    EBADF(9),
    EAGAIN(11),
    ENOMEM(12),
    EACCES(13),
    EFAULT(14),
    EBUSY(16),
    EEXIST(17),
    ENODEV(19),
    EINVAL(22),
    EMFILE(24),
    ENOSPC(28),
    ERANGE(34),
    ENOSYS(38),
    ENODATA(61),
    EMSGSIZE(90),
    EPROTONOSUPPORT(93),
    EOPNOTSUPP(95),
    EADDRINUSE(98),
    EADDRNOTAVAIL(99),
    ENETDOWN(100),
    ENETUNREACH(101),
    ECONNRESET(104),
    ETIMEDOUT(110),
    ECONNREFUSED(111),
    EHOSTUNREACH(113),
    EREMOTEIO(121);

    private final int code;

    Errno(int code) {
        this.code = code;
    }

    @Override
    public int code() {
        return code;
    }

    /** "ok" for 0, a known name, or else the number. */
    public static String spell(int code) {
        return code == 0 ? "ok" : Coded.find(Errno.class, code).map(Errno::name).orElse(Integer.toString(code));
    }
}
