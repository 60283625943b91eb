/** The layout browser: every layout and field, and the user's own with their mistakes. */
@NullMarked
package dev.verbscope.app.views.layouts;

import org.jspecify.annotations.NullMarked;
