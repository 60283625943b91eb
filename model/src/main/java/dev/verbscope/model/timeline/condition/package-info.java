/** The expressions of breakpoints, watches, filters and searches. docs/conditions.md gives the language. */
@NullMarked
package dev.verbscope.model.timeline.condition;

import org.jspecify.annotations.NullMarked;
