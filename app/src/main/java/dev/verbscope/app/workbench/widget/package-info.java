/** The small controls that views share, so that they look and behave alike. */
@NullMarked
package dev.verbscope.app.workbench.widget;

import org.jspecify.annotations.NullMarked;
