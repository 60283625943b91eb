package dev.verbscope.model.timeline;

/**
 * Which events a scan wants, by kind and severity alone. A large timeline keeps, for each block of events, the OR of
 * their {@link #bit}s for each severity, and so passes over whole blocks without making a single event.
 *
 * @param kinds the {@link #bit}s of the wanted kinds
 */
public record EventMask(long kinds, Severity least) {
    public static final EventMask ALL = new EventMask((1L << EventKind.values().length) - 1, Severity.INFO);

    public static EventMask of(EventKind... kinds) {
        long bits = 0;
        for (EventKind kind : kinds) {
            bits |= bit(kind);
        }
        return new EventMask(bits, Severity.INFO);
    }

    public static long bit(EventKind kind) {
        return 1L << kind.ordinal();
    }

    public EventMask atLeast(Severity severity) {
        return new EventMask(kinds, severity);
    }

    public EventMask without(EventKind kind) {
        return new EventMask(kinds & ~bit(kind), least);
    }

    /** Exactly the events that both want. */
    public EventMask and(EventMask other) {
        return new EventMask(kinds & other.kinds, least.atLeast(other.least) ? least : other.least);
    }

    /** At least the events that either wants. */
    public EventMask or(EventMask other) {
        return new EventMask(kinds | other.kinds, least.atLeast(other.least) ? other.least : least);
    }

    public boolean accepts(EventKind kind, Severity severity) {
        return (kinds & bit(kind)) != 0 && severity.atLeast(least);
    }

    public boolean accepts(Event event) {
        return accepts(event.kind(), event.severity());
    }

    /** Whether a block may hold a wanted event, given its kinds for each severity from {@code offset} on. */
    public boolean acceptsAny(long[] kindsBySeverity, int offset) {
        for (int severity = least.ordinal(); severity <= Severity.ERROR.ordinal(); severity++) {
            if ((kindsBySeverity[offset + severity] & kinds) != 0) {
                return true;
            }
        }
        return false;
    }
}
