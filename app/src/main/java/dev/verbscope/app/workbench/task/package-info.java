/** Work that runs off the FX thread, and the notices that tell how it went. */
@NullMarked
package dev.verbscope.app.workbench.task;

import org.jspecify.annotations.NullMarked;
