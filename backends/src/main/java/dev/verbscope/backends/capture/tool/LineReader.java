package dev.verbscope.backends.capture.tool;

/** Reads one tool's lines out of a text in which anything else may stand between them. */
interface LineReader {
    /** Takes a line that is not blank and has no indentation, and tells whether it was this tool's. */
    boolean accept(String line);

    /** Something else follows, so whatever entry was open has ended. */
    void end();
}
