/** The Events view: a timeline of any length as a list, to filter and search. */
@NullMarked
package dev.verbscope.app.views.events;

import org.jspecify.annotations.NullMarked;
