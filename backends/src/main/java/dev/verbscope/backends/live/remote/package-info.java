/** Follows another host through ssh or a command of the user's. */
@NullMarked
package dev.verbscope.backends.live.remote;

import org.jspecify.annotations.NullMarked;
