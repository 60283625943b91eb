/** The editor: a scenario's text to change and set breakpoints in, or a log's to read, with the current line. */
@NullMarked
package dev.verbscope.app.views.editor;

import org.jspecify.annotations.NullMarked;
