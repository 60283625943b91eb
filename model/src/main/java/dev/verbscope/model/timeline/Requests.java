package dev.verbscope.model.timeline;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ability of a source to do more than it does by default, when the user asks for that very thing. */
public interface Requests {
    /**
     * One thing that can be asked for.
     *
     * @param title for a menu, such as "Show this QP's rings"
     * @param explanation what it will read or change, and the rights that it needs
     * @param active whether it is on now, in which case the action turns it off
     * @param action may be slow, and throws {@code InputException} to say why it cannot be done
     */
    record Request(String title, String explanation, boolean active, Runnable action) {}

    /** What can be asked now, given the selected object. Quick. */
    List<Request> offered(@Nullable ObjectId selected);
}
