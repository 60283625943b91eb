/** What a rule is, and the findings that it reports. */
@NullMarked
package dev.verbscope.model.diagnose;

import org.jspecify.annotations.NullMarked;
