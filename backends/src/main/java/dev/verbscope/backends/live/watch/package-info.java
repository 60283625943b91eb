/** What local and remote watchers share: the user's wishes and the contract of a watcher. */
@NullMarked
package dev.verbscope.backends.live.watch;

import org.jspecify.annotations.NullMarked;
