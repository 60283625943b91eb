package dev.verbscope.app.debugger;

import dev.verbscope.model.timeline.Search;

/** Bounds a search, which would otherwise go on to the timeline's edge. */
public final class Ranges {
    private Ranges() {}

    /** Matches only from {@code low} up to, but not including, {@code high}. */
    public static Search.Matcher within(Search.Matcher matcher, long low, long high) {
        return (timeline, from, to, visitor) -> {
            if (Math.max(from, low) < Math.min(to, high)) {
                matcher.matches(timeline, Math.max(from, low), Math.min(to, high), visitor);
            }
        };
    }
}
