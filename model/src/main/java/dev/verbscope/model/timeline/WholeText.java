package dev.verbscope.model.timeline;

/** The ability of a log that was small enough to keep to give its text, which events' lines refer to. */
public record WholeText(String text) {}
