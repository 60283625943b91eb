/** The Compare view: one scenario on two engines, side by side at their first difference. */
@NullMarked
package dev.verbscope.app.views.compare;

import org.jspecify.annotations.NullMarked;
