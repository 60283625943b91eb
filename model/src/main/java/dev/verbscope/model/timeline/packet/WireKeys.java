package dev.verbscope.model.timeline.packet;

/** The names of what a capture knows beyond a packet's headers. Conditions and recordings use them. */
public final class WireKeys {
    private WireKeys() {}

    /** The frame's number in the file, counting other traffic too, as Wireshark does. */
    public static final String FRAME = "frame.number";
}
