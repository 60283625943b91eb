package dev.verbscope.model.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FirstUseTest {
    /** Their tables are built from each other, and a cycle would break whichever came first. */
    @ParameterizedTest
    @ValueSource(classes = {Header.class, Operation.class, Opcode.class, Service.class})
    void eachTableCanBeTheFirstThatIsUsed(Class<?> first) throws Exception {
        URL classes = first.getProtectionDomain().getCodeSource().getLocation();
        try (var fresh = new URLClassLoader(new URL[] {classes}, null)) {
            Class.forName(first.getName(), true, fresh);
            assertThat(fresh.loadClass(Opcode.class.getName()).getField("CNP").get(null))
                    .hasToString("CNP");
        }
    }
}
