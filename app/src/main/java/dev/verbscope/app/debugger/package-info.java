/** Running, stepping, breakpoints and the scenario being edited: what the debugger's views share. */
@NullMarked
package dev.verbscope.app.debugger;

import org.jspecify.annotations.NullMarked;
