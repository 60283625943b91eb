package dev.verbscope.model.verbs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** A constant that is one bit of a mask. */
public interface Flag {
    String name();

    int bit();

    default boolean in(int mask) {
        return (mask & bit()) != 0;
    }

    static int mask(Flag... flags) {
        return mask(Arrays.asList(flags));
    }

    static int mask(Collection<? extends Flag> flags) {
        int mask = 0;
        for (Flag flag : flags) {
            mask |= flag.bit();
        }
        return mask;
    }

    /** The flags that are set, lowest first. */
    static <T extends Enum<T> & Flag> List<T> of(Class<T> type, int mask) {
        return Arrays.stream(type.getEnumConstants())
                .filter(each -> each.in(mask))
                .toList();
    }

    /** The names of the flags that are set, then any bits without a name as one hex number. */
    static <T extends Enum<T> & Flag> List<String> names(Class<T> type, int mask) {
        var names = new ArrayList<String>();
        int unnamed = mask;
        for (T flag : type.getEnumConstants()) {
            if (flag.in(mask)) {
                names.add(flag.name());
                unnamed &= ~flag.bit();
            }
        }
        if (unnamed != 0) {
            names.add("0x" + Integer.toHexString(unnamed));
        }
        return names;
    }

    /** The {@link #names} with spaces between. */
    static <T extends Enum<T> & Flag> String spell(Class<T> type, int mask) {
        return String.join(" ", names(type, mask));
    }
}
