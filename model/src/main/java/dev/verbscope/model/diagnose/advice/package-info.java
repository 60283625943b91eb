/** What each status, event and error code means, and what to do about it, as data that every rule shares. */
@NullMarked
package dev.verbscope.model.diagnose.advice;

import org.jspecify.annotations.NullMarked;
