/** The recording file, which is also the stream from a remote host. docs/recordings.md gives the format. */
@NullMarked
package dev.verbscope.model.timeline.recording;

import org.jspecify.annotations.NullMarked;
