/** Turns what the user names, pastes or attaches to into a timeline, for the commands and the window alike. */
@NullMarked
package dev.verbscope.app.open;

import org.jspecify.annotations.NullMarked;
