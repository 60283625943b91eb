/** Turns a log, a paste or a file of bytes into a timeline of its dumps and messages. */
@NullMarked
package dev.verbscope.backends.capture.log;

import org.jspecify.annotations.NullMarked;
