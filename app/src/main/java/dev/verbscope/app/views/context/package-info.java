/** One structure as fields, as a bit map and as hex, linked together; and the tools that work on it. */
@NullMarked
package dev.verbscope.app.views.context;

import org.jspecify.annotations.NullMarked;
