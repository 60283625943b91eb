/** The commands. Nothing here loads JavaFX. */
@NullMarked
package dev.verbscope.app.cli;

import org.jspecify.annotations.NullMarked;
