package dev.verbscope.model.verbs;

/** {@code ibv_send_flags}. */
public enum SendFlag implements Flag {
    FENCE,
    SIGNALED,
    SOLICITED,
    INLINE;

    @Override
    public int bit() {
        return 1 << ordinal();
    }
}
