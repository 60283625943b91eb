package dev.verbscope.backends.sim.transport;

import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Value;

/** The named steps of the three machines. Each is an event as it begins. */
public enum Step {
    TAKE_REQUEST("requester", "takes the next request"),
    GO_BACK("requester", "goes back to the oldest unacknowledged packet"),
    WAIT("requester", "waits"),
    DO_LOCALLY("requester", "does a request that needs no packet"),
    BUILD_PACKET("requester", "builds a packet"),
    FAIL_REQUEST("requester", "cannot send"),

    CHECK_PSN("responder", "checks the PSN"),
    CHECK_SEQUENCE("responder", "checks that the opcode may follow the last"),
    CHECK_OPERATION("responder", "checks that the QP allows the operation"),
    CHECK_RESOURCE("responder", "finds a receive, or room to remember a read or atomic"),
    CHECK_LENGTH("responder", "checks the length"),
    CHECK_KEY("responder", "checks the key, the rights and the bounds"),
    EXECUTE("responder", "carries the request out"),
    REPLY_TO_READ("responder", "reads memory for a response"),
    REPLY_TO_ATOMIC("responder", "answers the atomic"),
    COMPLETE_RECEIVE("responder", "completes the receive"),
    ACKNOWLEDGE("responder", "acknowledges"),
    HANDLE_DUPLICATE("responder", "has seen this PSN before"),
    REFUSE("responder", "refuses"),

    MATCH_RESPONSE("completer", "matches the response with the oldest request"),
    CHECK_RESPONSE("completer", "checks what kind of response it is"),
    STORE_DATA("completer", "stores the data that came back"),
    RETIRE("completer", "retires the oldest request"),
    ADVANCE("completer", "moves the oldest unacknowledged PSN on"),
    RETRY("completer", "asks for a retry"),
    WAIT_FOR_RECEIVER("completer", "waits for the receiver to get ready"),
    GIVE_UP("completer", "fails the oldest request"),

    /** No step: the machine has finished with its packet. */
    DONE("", "");

    private final String machine;
    private final String doing;

    Step(String machine, String doing) {
        this.machine = machine;
        this.doing = doing;
    }

    /** The event of this step, with a detail that may be empty. */
    Event.Builder event(Qp qp, String detail) {
        String summary = Words.capitalised(machine) + " " + doing;
        return qp.world
                .event(qp.id(), detail.isEmpty() ? summary : summary + ": " + detail)
                .field(Keys.MACHINE, Value.text(machine))
                .field(Keys.STEP, Value.text(name()));
    }
}
