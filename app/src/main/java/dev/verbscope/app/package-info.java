/** The entry point, which joins the command line to the workbench. */
@NullMarked
package dev.verbscope.app;

import org.jspecify.annotations.NullMarked;
