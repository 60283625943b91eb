package dev.verbscope.model.verbs;

/** {@code ibv_qp_state}. */
public enum QpState implements Coded {
    RESET("Newly made or wiped: nothing can be posted."),
    INIT("Receives can be posted, but arriving packets are dropped."),
    RTR("Ready to receive: requests are answered, but none can be sent."),
    RTS("Ready to send and to receive."),
    SQD("Send queue drain: requests under way finish, and no new one starts."),
    SQE("Send queue error, on unreliable QPs only: sends are flushed, and receives go on."),
    ERR("Error: everything posted is flushed, and only RESET leads out.");

    private final String meaning;

    QpState(String meaning) {
        this.meaning = meaning;
    }

    @Override
    public int code() {
        return ordinal();
    }

    public String meaning() {
        return meaning;
    }

    public boolean before(QpState other) {
        return ordinal() < other.ordinal();
    }
}
