/** The Learn view: the course, a lesson's pages, and its exercise. */
@NullMarked
package dev.verbscope.app.views.learn;

import org.jspecify.annotations.NullMarked;
