/** A packet as an event, spelled the same whether it was simulated or captured. */
@NullMarked
package dev.verbscope.model.timeline.packet;

import org.jspecify.annotations.NullMarked;
