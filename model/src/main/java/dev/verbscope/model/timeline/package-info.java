/** Events in order, and the state of every object at any position, whatever the source. */
@NullMarked
package dev.verbscope.model.timeline;

import org.jspecify.annotations.NullMarked;
