/** Works out a ring's positions from nothing but its bytes. */
@NullMarked
package dev.verbscope.model.ring;

import org.jspecify.annotations.NullMarked;
