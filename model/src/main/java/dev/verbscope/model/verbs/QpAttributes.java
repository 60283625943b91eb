package dev.verbscope.model.verbs;

/** The values of an {@code ibv_qp_attr}: what a modify call passes, or a query returns. Immutable. */
public final class QpAttributes {
    private static final QpField[] FIELDS = QpField.values();
    private static final QpState[] STATES = QpState.values();
    public static final QpAttributes ZERO = new QpAttributes(new int[FIELDS.length], Gid.NONE);

    private final int[] values;
    private final Gid destination;

    private QpAttributes(int[] values, Gid destination) {
        this.values = values;
        this.destination = destination;
    }

    /** The member's bits; a 32-bit one may come back negative. */
    public int get(QpField field) {
        return values[field.ordinal()];
    }

    public long unsigned(QpField field) {
        return Integer.toUnsignedLong(get(field));
    }

    /** The GID in the address vector. */
    public Gid destination() {
        return destination;
    }

    public QpState state() {
        return STATES[get(QpField.QP_STATE)];
    }

    /** The value is cut to the member's width, as C would. */
    public QpAttributes with(QpField field, long value) {
        int[] next = values.clone();
        next[field.ordinal()] = (int) (value & field.largest());
        return new QpAttributes(next, destination);
    }

    public QpAttributes with(QpState state) {
        return with(QpField.QP_STATE, state.code());
    }

    public QpAttributes with(Gid next) {
        return new QpAttributes(values, next);
    }

    /** These attributes, with those that a mask of {@link QpAttribute}s selects taken from others. */
    public QpAttributes merge(QpAttributes given, int mask) {
        int[] next = values.clone();
        for (QpField field : FIELDS) {
            if (field.setBy(mask)) {
                next[field.ordinal()] = given.get(field);
            }
        }
        return new QpAttributes(next, QpAttribute.AV.in(mask) ? given.destination : destination);
    }
}
