package dev.verbscope.backends.capture.dump;

/**
 * How a dump was written, and so how it was read.
 *
 * @param form the look of the text, such as "kernel rows"
 * @param group the bytes in each printed group
 * @param certain false if the text would look the same in the other order
 */
public record Spelling(String form, int group, Order order, boolean certain) {
    static Spelling ofBytes(String form) {
        return new Spelling(form, 1, Order.BIG, true);
    }

    /** "kernel rows, little-endian 64-bit words". */
    public String describe() {
        return form + ", " + words();
    }

    String words() {
        if (group == 1) {
            return "bytes in memory order";
        }
        return order == Order.LITTLE
                ? "little-endian " + 8 * group + "-bit words"
                : 8 * group + "-bit groups in memory order";
    }
}
