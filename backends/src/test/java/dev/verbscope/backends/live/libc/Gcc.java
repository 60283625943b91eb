package dev.verbscope.backends.live.libc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Has gcc check our numbers against the installed C headers. Tests skip where gcc or a header is missing. */
public final class Gcc {
    private final StringBuilder source = new StringBuilder("#define _GNU_SOURCE\n#include <stddef.h>\n");

    public Gcc(String... headers) {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/gcc")), "gcc is not installed");
        assumeTrue(Files.exists(Path.of("/usr/include/infiniband/verbs.h")), "libibverbs-dev is not installed");
        Arrays.stream(headers).forEach(header -> line("#include <" + header + ">"));
    }

    public Gcc line(String text) {
        source.append(text).append('\n');
        return this;
    }

    public Gcc same(String expression, long value) {
        return holds(expression + " == " + value);
    }

    public Gcc holds(String condition) {
        return line("_Static_assert(" + condition + ", \"" + condition + "\");");
    }

    public Gcc offset(String struct, String member, int offset) {
        return same("offsetof(struct " + struct + ", " + member + ")", offset);
    }

    public Gcc members(Struct struct) {
        for (Struct.Member member : struct.members()) {
            offset(struct.name(), member.name(), member.offset());
            same("sizeof(((struct " + struct.name() + " *) 0)->" + member.name() + ")", member.size());
            assertThat(member.offset() + member.size()).isLessThanOrEqualTo(struct.size());
        }
        return this;
    }

    /** The values of a class's static fields of a type, by name. */
    public static <T> Map<String, T> constants(Class<?> owner, Class<T> type) throws IllegalAccessException {
        var constants = new TreeMap<String, T>();
        for (java.lang.reflect.Field field : owner.getDeclaredFields()) {
            field.setAccessible(true);
            if (type.isInstance(field.get(null))) {
                constants.put(field.getName(), type.cast(field.get(null)));
            }
        }
        assertThat(constants).isNotEmpty();
        return constants;
    }

    /** What gcc objects to; empty if all is well. */
    public String complaints() throws IOException {
        return run("-fsyntax-only");
    }

    public String buildLibrary(Path file) throws IOException {
        return run("-shared", "-fPIC", "-o", file.toString());
    }

    private String run(String... options) throws IOException {
        Process gcc = new ProcessBuilder(Stream.concat(Stream.of("/usr/bin/gcc", "-xc", "-"), Arrays.stream(options))
                        .toList())
                .redirectErrorStream(true)
                .start();
        try (OutputStream in = gcc.getOutputStream()) {
            in.write(source.toString().getBytes(UTF_8));
        }
        return new String(gcc.getInputStream().readAllBytes(), UTF_8);
    }
}
