/** Reads /sys/class/infiniband, or a copy of it. */
@NullMarked
package dev.verbscope.backends.live.sysfs;

import org.jspecify.annotations.NullMarked;
