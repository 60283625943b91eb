/** Queues drawn as rings, with a strip of their slots to zoom into. */
@NullMarked
package dev.verbscope.app.views.rings;

import org.jspecify.annotations.NullMarked;
