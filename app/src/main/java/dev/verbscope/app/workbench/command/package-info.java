/** Commands: each is declared once, and appears in the menus, the toolbar, the palette and on its keys. */
@NullMarked
package dev.verbscope.app.workbench.command;

import org.jspecify.annotations.NullMarked;
