/** Watches real hosts: polls this one, follows remote ones, and takes the user's requests. */
@NullMarked
package dev.verbscope.backends.live;

import org.jspecify.annotations.NullMarked;
