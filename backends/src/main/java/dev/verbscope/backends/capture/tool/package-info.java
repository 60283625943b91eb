/** Reads what rdma, ibv_devinfo and sysfs print. */
@NullMarked
package dev.verbscope.backends.capture.tool;

import org.jspecify.annotations.NullMarked;
