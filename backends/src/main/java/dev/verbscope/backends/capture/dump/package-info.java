/** Finds the bytes of structures in text and binary files, and says which layout each has. */
@NullMarked
package dev.verbscope.backends.capture.dump;

import org.jspecify.annotations.NullMarked;
