/** Plays scenarios on real devices, and keeps a timeline of the run. */
@NullMarked
package dev.verbscope.backends.live.device;

import org.jspecify.annotations.NullMarked;
