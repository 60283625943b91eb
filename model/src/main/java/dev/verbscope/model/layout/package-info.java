/** Hardware and ABI structures described as data, and the decoding, editing and comparing of their bytes. */
@NullMarked
package dev.verbscope.model.layout;

import org.jspecify.annotations.NullMarked;
