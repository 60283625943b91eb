/** Runs every rule on a timeline. */
@NullMarked
package dev.verbscope.model.diagnose.explain;

import org.jspecify.annotations.NullMarked;
