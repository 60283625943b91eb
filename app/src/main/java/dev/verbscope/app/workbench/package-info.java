/** What views and features are written against: one {@link Workbench} for each open source. */
@NullMarked
package dev.verbscope.app.workbench;

import org.jspecify.annotations.NullMarked;
