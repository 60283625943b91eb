/** What known counters mean, and how fast any counter moves. */
@NullMarked
package dev.verbscope.model.timeline.counters;

import org.jspecify.annotations.NullMarked;
