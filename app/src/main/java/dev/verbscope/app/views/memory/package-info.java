/** A memory region's bytes, with the last write marked. */
@NullMarked
package dev.verbscope.app.views.memory;

import org.jspecify.annotations.NullMarked;
