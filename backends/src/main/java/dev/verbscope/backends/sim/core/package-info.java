/** A deterministic world that can be forked cheaply: its parts, its clock, its tasks and its count of events. */
@NullMarked
package dev.verbscope.backends.sim.core;

import org.jspecify.annotations.NullMarked;
