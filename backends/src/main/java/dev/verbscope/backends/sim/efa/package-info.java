/** Amazon's Elastic Fabric Adapter: its admin queue, its descriptors and sub-queues, and a model of SRD. */
@NullMarked
package dev.verbscope.backends.sim.efa;

import org.jspecify.annotations.NullMarked;
