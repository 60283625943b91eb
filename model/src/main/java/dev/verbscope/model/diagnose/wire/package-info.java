/** Rules about packets: losses, NAKs, timeouts and corruption, in a capture or a simulation. */
@NullMarked
package dev.verbscope.model.diagnose.wire;

import org.jspecify.annotations.NullMarked;
