/** Help on the term under the pointer. */
@NullMarked
package dev.verbscope.app.workbench.help;

import org.jspecify.annotations.NullMarked;
