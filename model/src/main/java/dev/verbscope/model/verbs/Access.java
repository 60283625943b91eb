package dev.verbscope.model.verbs;

/** {@code ibv_access_flags}. */
public enum Access implements Flag {
    LOCAL_WRITE,
    REMOTE_WRITE,
    REMOTE_READ,
    REMOTE_ATOMIC,
    MW_BIND,
    ZERO_BASED,
    ON_DEMAND;

    @Override
    public int bit() {
        return 1 << ordinal();
    }
}
