package dev.verbscope.model.verbs;

import java.util.List;

/** {@code ibv_mtu}: code 1 is 256 bytes, and each next code doubles it up to 4,096. */
public final class Mtu {
    public static final List<Integer> SIZES = List.of(256, 512, 1024, 2048, 4096);

    private Mtu() {}

    /** 0 for a code that names no size. */
    public static int bytes(int code) {
        return code >= 1 && code <= SIZES.size() ? 128 << code : 0;
    }

    /** The code of the largest size that fits in so many bytes, or 0 if none does. */
    public static int fitting(int bytes) {
        int code = 0;
        while (code < SIZES.size() && bytes(code + 1) <= bytes) {
            code++;
        }
        return code;
    }
}
