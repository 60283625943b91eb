/** The look of the window: its two themes, its typefaces, its icons and the size of its type. */
@NullMarked
package dev.verbscope.app.workbench.theme;

import org.jspecify.annotations.NullMarked;
