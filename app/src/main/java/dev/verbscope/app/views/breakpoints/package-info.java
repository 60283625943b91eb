/** The Breakpoints view: conditions to stop at, and expressions to watch. */
@NullMarked
package dev.verbscope.app.views.breakpoints;

import org.jspecify.annotations.NullMarked;
