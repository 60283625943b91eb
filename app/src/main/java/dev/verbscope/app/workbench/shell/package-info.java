/** The window round the views: its tabs, menus, toolbar, status bar and perspectives. */
@NullMarked
package dev.verbscope.app.workbench.shell;

import org.jspecify.annotations.NullMarked;
