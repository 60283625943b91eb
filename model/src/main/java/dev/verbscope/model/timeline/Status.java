package dev.verbscope.model.timeline;

/**
 * Whether a timeline is still growing.
 *
 * @param fraction how much is loaded, from 0 to 1, or negative if that is not known
 * @param message why it is partial or failed, or what it waits for; may be empty
 */
public record Status(Phase phase, double fraction, String message) {
    public static final Status LOADING = new Status(Phase.LOADING, -1, "");
    public static final Status FOLLOWING = new Status(Phase.FOLLOWING, -1, "");
    public static final Status DONE = new Status(Phase.DONE, 1, "");

    public enum Phase {
        /** Being read or simulated, towards an end. */
        LOADING,
        /** Growing as things happen, with no end in sight. */
        FOLLOWING,
        DONE,
        /** Ended early: cut short, cancelled or stopped at a limit. What is there is right. */
        PARTIAL,
        /** The input was bad, or we were. */
        FAILED
    }

    public static Status partial(String why) {
        return new Status(Phase.PARTIAL, 1, why);
    }

    public static Status failed(String why) {
        return new Status(Phase.FAILED, 1, why);
    }

    public boolean growing() {
        return phase == Phase.LOADING || phase == Phase.FOLLOWING;
    }
}
