/** Reads the rxe rings of another process, without changing them. */
@NullMarked
package dev.verbscope.backends.live.rings;

import org.jspecify.annotations.NullMarked;
