/** Reads pcap and pcapng files frame by frame, and finds the RDMA packet in a frame. */
@NullMarked
package dev.verbscope.backends.capture.pcap.file;

import org.jspecify.annotations.NullMarked;
