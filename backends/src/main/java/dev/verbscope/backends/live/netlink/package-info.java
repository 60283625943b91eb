/** Lists devices and their objects through the kernel's RDMA netlink interface. */
@NullMarked
package dev.verbscope.backends.live.netlink;

import org.jspecify.annotations.NullMarked;
