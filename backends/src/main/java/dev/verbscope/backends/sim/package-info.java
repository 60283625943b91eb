/** Simulations: a scenario played on an engine, as a timeline that replays from checkpoints. */
@NullMarked
package dev.verbscope.backends.sim;

import org.jspecify.annotations.NullMarked;
