/** Diagrams painted once and shown on a canvas, or saved as SVG or PNG, in the theme's colours. */
@NullMarked
package dev.verbscope.app.workbench.drawing;

import org.jspecify.annotations.NullMarked;
