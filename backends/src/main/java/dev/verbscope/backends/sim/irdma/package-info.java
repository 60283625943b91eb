/** Intel's irdma devices in RoCEv2 mode: QP contexts, the control queue, rings of quanta and asynchronous events. */
@NullMarked
package dev.verbscope.backends.sim.irdma;

import org.jspecify.annotations.NullMarked;
