/** Linux's software RoCE driver: its limits, its quirks and the bytes of its rings. */
@NullMarked
package dev.verbscope.backends.sim.rxe;

import org.jspecify.annotations.NullMarked;
