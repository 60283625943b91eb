/** The QP state view: the state machine, the path taken through it, refusals and the PSN window. */
@NullMarked
package dev.verbscope.app.views.qpstate;

import org.jspecify.annotations.NullMarked;
