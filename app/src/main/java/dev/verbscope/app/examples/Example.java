package dev.verbscope.app.examples;

/**
 * A bundled scenario.
 *
 * @param title the comment on its first line
 * @param summary its {@code about}, one sentence
 */
public record Example(String name, String title, String summary, String text) {
    /** What to call it where a file's name is wanted. */
    public String fileName() {
        return name + ".yaml";
    }
}
