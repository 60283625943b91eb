package dev.verbscope.model.verbs;

/** {@code ibv_wc_flags}, numbered as the library does. */
public enum WcFlag implements Flag {
    GRH,
    WITH_IMM,
    IP_CSUM_OK,
    WITH_INV;

    @Override
    public int bit() {
        return 1 << ordinal();
    }
}
