/** The scenarios and lessons that ship with the program. */
@NullMarked
package dev.verbscope.app.examples;

import org.jspecify.annotations.NullMarked;
