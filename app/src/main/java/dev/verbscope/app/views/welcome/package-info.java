/** The welcome page: ways to start, examples, recent files and this machine's devices. */
@NullMarked
package dev.verbscope.app.views.welcome;

import org.jspecify.annotations.NullMarked;
