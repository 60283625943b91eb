/** What one look at a host finds, in the same words from every source, and how successive looks become events. */
@NullMarked
package dev.verbscope.backends.capture.inventory;

import org.jspecify.annotations.NullMarked;
