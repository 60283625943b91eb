/** The bar along the foot of the window: the whole timeline at a glance, to scrub. */
@NullMarked
package dev.verbscope.app.workbench.timebar;

import org.jspecify.annotations.NullMarked;
