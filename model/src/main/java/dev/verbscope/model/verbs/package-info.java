/** The vocabulary of verbs: states, attributes, the transition table, requests, completions and the interface. */
@NullMarked
package dev.verbscope.model.verbs;

import org.jspecify.annotations.NullMarked;
