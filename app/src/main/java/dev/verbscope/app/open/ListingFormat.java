package dev.verbscope.app.open;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.backends.capture.tool.Listings;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Timeline;

/** Saved output of rdma and ibv_devinfo. A text that also holds other lines is left to the reader of logs. */
final class ListingFormat implements Format {
    private static final ObjectId HOST = ObjectId.host("host");

    @Override
    public boolean recognises(Input input) {
        byte[] head = input.head(Input.HEAD);
        Listings listings = Listings.parse(HOST, new String(head, UTF_8));
        return !listings.isEmpty()
                && (listings.foreign() == 0 || (head.length == Input.HEAD && listings.foreign() < Input.HEAD / 20));
    }

    @Override
    public Timeline open(Input input) {
        var journal = new Journal(new Source(input.name(), Origin.TEXT, "tool output"));
        journal.start(_ -> Listings.parse(HOST, input.text(Listings.LIMIT)).appendTo(journal));
        return journal;
    }
}
