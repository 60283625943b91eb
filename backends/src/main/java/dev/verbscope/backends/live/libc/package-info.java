/** Calls into C libraries, and the C library itself. */
@NullMarked
package dev.verbscope.backends.live.libc;

import org.jspecify.annotations.NullMarked;
