package dev.verbscope.app.workbench.session;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Values;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What the user is looking at: an object, or something more exact that also names its object. */
public sealed interface Selection {
    Selection NONE = new None();

    /** The object that is selected, or that the selected thing belongs to. It may not exist at the cursor. */
    @Nullable
    ObjectId object();

    record None() implements Selection {
        @Override
        public @Nullable ObjectId object() {
            return null;
        }
    }

    record OfObject(ObjectId object) implements Selection {}

    record OfSlot(ObjectId object, String ring, int slot) implements Selection {
        /** The slot that a post or a completion wrote, if the event says. */
        public static Optional<OfSlot> writtenBy(Event event) {
            Values fields = event.fields();
            ObjectId owner = fields.link(Keys.RING_OWNER).orElse(event.subject());
            OptionalLong slot = fields.number(Keys.SLOT);
            return owner == null || slot.isEmpty()
                    ? Optional.empty()
                    : fields.text(Keys.RING).map(ring -> new OfSlot(owner, ring, (int) slot.getAsLong()));
        }
    }

    /** One of an object's structures, and a field of it unless {@code field} is empty. */
    record OfStructure(ObjectId object, String structure, String field) implements Selection {}

    /** Bytes of a memory region, by their address. */
    record OfMemory(ObjectId object, long address, long length) implements Selection {}

    /**
     * The event at the cursor, whichever that is, so that this selection follows the steps.
     *
     * @param object the event's subject, or the last subject if it has none; the session keeps it up to date
     * @param field a field to pick out in the event's structures; may be empty
     */
    record OfEvent(@Nullable ObjectId object, String field) implements Selection {}
}
