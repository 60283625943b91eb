/** The Why view: the chain of causes behind an event. */
@NullMarked
package dev.verbscope.app.views.why;

import org.jspecify.annotations.NullMarked;
