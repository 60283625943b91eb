/** The scenario file: reading it, playing it on any devices, and comparing what was observed. */
@NullMarked
package dev.verbscope.model.scenario;

import org.jspecify.annotations.NullMarked;
