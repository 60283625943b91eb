/** Findings and timelines in the formats that other programs read: Markdown, CSV and Perfetto's. */
@NullMarked
package dev.verbscope.model.export;

import org.jspecify.annotations.NullMarked;
