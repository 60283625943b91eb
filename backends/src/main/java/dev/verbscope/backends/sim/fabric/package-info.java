/** What carries packets between simulated devices. */
@NullMarked
package dev.verbscope.backends.sim.fabric;

import org.jspecify.annotations.NullMarked;
