/** The messages that drivers and RDMA programs print, and the rules that explain a log of them. */
@NullMarked
package dev.verbscope.model.diagnose.log;

import org.jspecify.annotations.NullMarked;
