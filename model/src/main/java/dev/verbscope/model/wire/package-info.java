/** InfiniBand and RoCE packets: opcodes, headers, sequence numbers, the invariant CRC and frames. */
@NullMarked
package dev.verbscope.model.wire;

import org.jspecify.annotations.NullMarked;
