package dev.verbscope.model.timeline;

import java.io.IOException;
import java.io.InputStream;

/** The ability of a log to give its text again, which events' lines refer to. */
public interface WholeText {
    /** The text from its first byte, no longer compressed. The caller closes it. */
    InputStream open() throws IOException;
}
