package dev.verbscope.app.debugger;

import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.timeline.ObjectId;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lets the irdma engine run from QP contexts that the user edits or brings. */
public final class RunningContexts {
    private static final String LAYOUTS = "irdma.qpc.roce.";
    private static final int BYTES = 256;
    private static final int ROW = 32;

    private RunningContexts() {}

    /** Whether bytes are a whole context of a kind that the engine can run from. */
    public static boolean runnable(Decoded context) {
        return context.layout().id().startsWith(LAYOUTS)
                && context.bytes().length() == BYTES
                && context.bytes().complete();
    }

    /** Changes a field of the context that a simulated QP runs from, at the cursor. */
    public static void edit(Workbench workbench, ObjectId qp, String field, String value) {
        Acting.of(workbench)
                .on(qp, "op: edit_context, field: " + Acting.quoted(field) + ", value: " + Acting.quoted(value));
    }

    /** Opens a scenario in which two {@link #runnable} contexts are the ends of a connection, and each sends. */
    public static void simulate(Workbench workbench, Decoded a, Decoded b) {
        String text = "# What these two contexts would do, on our model of the device.\nengine: irdma\nops:\n"
                + requests("a", "b") + requests("b", "a") + "setup:\n" + side("a", a) + side("b", b);
        Simulations.open(workbench, "contexts.yaml", text, _ -> {});
    }

    private static String requests(String from, String to) {
        return "  - {op: post_recv, side: " + to + ", length: 8192}\n"
                + Stream.of("SEND", "RDMA_WRITE", "RDMA_READ")
                        .map(opcode ->
                                "  - {op: post_send, side: " + from + ", opcode: " + opcode + ", length: 8192}\n")
                        .collect(Collectors.joining())
                + "  - {op: run}\n";
    }

    private static String side(String name, Decoded context) {
        var text = new StringBuilder("  " + name + ":\n    device:\n      generation: ")
                .append(context.layout().id().startsWith(LAYOUTS + "gen2") ? "GEN2" : "GEN3")
                .append("\n      context: |\n");
        for (int at = 0; at < BYTES; at += ROW) {
            text.append("        ").append(context.bytes().slice(at, ROW).hex()).append('\n');
        }
        return text.toString();
    }
}
