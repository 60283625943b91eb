/** Traces modify_qp calls with kprobes, and tells them as events. */
@NullMarked
package dev.verbscope.backends.live.trace;

import org.jspecify.annotations.NullMarked;
