package dev.verbscope.app.workbench.session;

import dev.verbscope.model.timeline.Severity;

/** A place that the timeline bar points out, such as a breakpoint's hit or a finding. */
public record Mark(long index, Severity severity, String label) {}
