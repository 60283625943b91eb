/** Counters and gauges: their values and rates at the cursor, and charts of them over time. */
@NullMarked
package dev.verbscope.app.views.stats;

import org.jspecify.annotations.NullMarked;
