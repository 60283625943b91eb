/** Follows each connection's packets, and concludes what was lost, repeated or missed. */
@NullMarked
package dev.verbscope.backends.capture.pcap.flow;

import org.jspecify.annotations.NullMarked;
