package dev.verbscope.app.open;

import dev.verbscope.model.timeline.Timeline;

/** One kind of input that opens as a timeline. */
interface Format {
    /** Looks at the input's name and {@link Input#head head} only. */
    boolean recognises(Input input);

    /** Takes the input over, and returns soon: the timeline loads in the background. */
    Timeline open(Input input);
}
