/** The verbs objects and the InfiniBand transport that all engines share; a {@code Driver} adds what is its own. */
@NullMarked
package dev.verbscope.backends.sim.transport;

import org.jspecify.annotations.NullMarked;
