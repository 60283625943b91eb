/** Lessons: scenarios with narration, questions, and a broken setup to mend. */
@NullMarked
package dev.verbscope.model.lesson;

import org.jspecify.annotations.NullMarked;
