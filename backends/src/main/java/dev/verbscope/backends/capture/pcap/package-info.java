/** A packet capture as a timeline: an index of blocks, each analysed again when it is looked at. */
@NullMarked
package dev.verbscope.backends.capture.pcap;

import org.jspecify.annotations.NullMarked;
