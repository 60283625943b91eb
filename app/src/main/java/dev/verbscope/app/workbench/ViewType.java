package dev.verbscope.app.workbench;

import java.util.function.Function;
import org.kordamp.ikonli.Ikon;

/**
 * A kind of view. Nothing of the view itself is loaded until the factory is called.
 *
 * @param id names it in saved layouts, lessons and on the command line, so it never changes
 * @param help a sentence or two on what it shows
 */
public record ViewType(String id, String title, Ikon icon, String help, Function<Workbench, View> factory) {}
