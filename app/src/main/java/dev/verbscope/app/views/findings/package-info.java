/** What the rules found in the source, with the way to each piece of evidence, and the exports. */
@NullMarked
package dev.verbscope.app.views.findings;

import org.jspecify.annotations.NullMarked;
