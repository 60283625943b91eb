/** Rules about what a program is told: error completions, asynchronous events and refused calls. */
@NullMarked
package dev.verbscope.model.diagnose.verbs;

import org.jspecify.annotations.NullMarked;
