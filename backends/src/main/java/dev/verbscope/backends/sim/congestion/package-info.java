/** Congestion control that each QP chooses when it is made, as hns offers it: DCQCN, LDCP, HC3 and DIP. */
@NullMarked
package dev.verbscope.backends.sim.congestion;

import org.jspecify.annotations.NullMarked;
