package dev.verbscope.app.workbench;

import java.util.function.Consumer;

/**
 * Something that the welcome page opens with one click.
 *
 * @param open is given the welcome page's workbench, and calls its {@link Workbench#open}
 */
public record Example(String title, String summary, Consumer<Workbench> open) {}
