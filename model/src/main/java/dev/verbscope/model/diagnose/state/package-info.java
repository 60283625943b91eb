/** Rules about what hosts hold: ports, QPs, CQs and counters, whether live, listed or simulated. */
@NullMarked
package dev.verbscope.model.diagnose.state;

import org.jspecify.annotations.NullMarked;
