/** Docking: views in tabbed groups that can be dragged, split, maximised, closed and reopened. */
@NullMarked
package dev.verbscope.app.workbench.dock;

import org.jspecify.annotations.NullMarked;
