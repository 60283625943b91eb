/** The one place that knows every view and feature, and puts the window together from them. */
@NullMarked
package dev.verbscope.app.wiring;

import org.jspecify.annotations.NullMarked;
