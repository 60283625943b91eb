/** Bytes, errors, text and files: the small things that every other package needs. */
@NullMarked
package dev.verbscope.model.base;

import org.jspecify.annotations.NullMarked;
