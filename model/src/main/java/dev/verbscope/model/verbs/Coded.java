package dev.verbscope.model.verbs;

import java.util.Arrays;
import java.util.Optional;

/** A constant that libibverbs knows by a number. Its name is the library's without the prefix. */
public interface Coded {
    String name();

    int code();

    static <T extends Enum<T> & Coded> Optional<T> find(Class<T> type, long code) {
        return Arrays.stream(type.getEnumConstants())
                .filter(each -> each.code() == code)
                .findFirst();
    }
}
