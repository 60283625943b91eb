package dev.verbscope.backends.capture.log;

import dev.verbscope.model.verbs.QpState;
import java.util.Arrays;
import java.util.Optional;

/** The verbs names of the QP states that drivers have their own names for. */
final class HardwareStates {
    private HardwareStates() {}

    static Optional<String> inVerbs(String hardware) {
        String name = switch (hardware) {
            case "RST" -> "RESET";
            case "ERROR" -> "ERR";
            case "SQER" -> "SQE";
            default -> hardware;
        };
        return Arrays.stream(QpState.values())
                .map(QpState::name)
                .filter(name::equals)
                .findFirst();
    }
}
