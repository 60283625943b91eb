/** One open source: its timeline, its cursor and its selection, of which every view is a function. */
@NullMarked
package dev.verbscope.app.workbench.session;

import org.jspecify.annotations.NullMarked;
