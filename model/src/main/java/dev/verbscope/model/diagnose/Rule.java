package dev.verbscope.model.diagnose;

/** Looks for one kind of trouble in a timeline of any source, and reports nothing where there is none. */
public interface Rule {
    void check(Inquiry inquiry);
}
