/** Reads the BPF Type Format, in which a kernel describes its own structs, and turns a struct into a layout. */
@NullMarked
package dev.verbscope.model.btf;

import org.jspecify.annotations.NullMarked;
