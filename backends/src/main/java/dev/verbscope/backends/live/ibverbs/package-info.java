/** Bindings for libibverbs and the providers' direct verbs. */
@NullMarked
package dev.verbscope.backends.live.ibverbs;

import org.jspecify.annotations.NullMarked;
