/** The Sequence view: a ladder of packets, losses, timers and completions between hosts. */
@NullMarked
package dev.verbscope.app.views.sequence;

import org.jspecify.annotations.NullMarked;
