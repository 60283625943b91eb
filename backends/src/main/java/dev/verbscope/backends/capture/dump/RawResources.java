package dev.verbscope.backends.capture.dump;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Structure;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Takes the contexts out of what drivers wrap them in: the answers to {@code rdma res show -r}, and mlx5's mailboxes. */
public final class RawResources {
    static final String FORM = "rdma -j -r";

    /** A context, and the object that it is of. */
    record Piece(Structure structure, ObjectKind kind, OptionalLong number) {}

    /** {@code offset} is where the context lies in its object's commands and in the answer to its query. */
    private record Mlx5Context(ObjectKind kind, String layout, int size, int offset) {
        String name() {
            return kind.label() + " context";
        }
    }

    private static final Mlx5Context QP = new Mlx5Context(ObjectKind.QP, "mlx5.qpc", 232, 0x18);
    private static final Mlx5Context CQ = new Mlx5Context(ObjectKind.CQ, "mlx5.cqc", 64, 0x10);
    private static final Mlx5Context MR = new Mlx5Context(ObjectKind.MR, "mlx5.mkc", 64, 0x10);
    private static final List<Mlx5Context> MLX5 = List.of(QP, CQ, MR);

    private static final Bits SEGMENT_WORDS = new Bits(0, 2, true, 0, 16);
    private static final Bits SEGMENT_TYPE = new Bits(2, 2, true, 0, 16);
    private static final Bits SEGMENT_INDEX = new Bits(8, 4, true, 0, 32);
    private static final Bits MAILBOX_QPN = new Bits(8, 4, true, 0, 24);
    private static final int SEGMENT_HEADER = 16;
    private static final int FIRST_CONTROL_SEGMENT = 0xfff9;
    private static final int ERROR_SEGMENT = 0xfffc;
    private static final int INFO_SEGMENT = 0xfffe;

    private static final Map<Integer, ObjectKind> HNS_PICKED =
            Map.of(136, ObjectKind.QP, 60, ObjectKind.CQ, 36, ObjectKind.MR);
    private static final int HNS_CONTEXT = 64;

    private RawResources() {}

    /** The structures in a driver's raw answer for one object, the context first; the bytes as they are if it has none. */
    public static List<Structure> split(String driver, ObjectKind kind, Bytes raw) {
        List<Piece> pieces =
                driver.equals("hns") ? hns(kind, raw) : driver.equals("mlx5") ? mlx5(kind, raw) : List.of();
        return pieces.isEmpty()
                ? List.of(new Structure("Raw data", null, raw, false, List.of(), ""))
                : pieces.stream().map(Piece::structure).toList();
    }

    /** Every answer of mlx5's firmware begins with an information segment of four words. */
    static boolean isMlx5(Bytes raw) {
        return raw.length() >= 4 && SEGMENT_WORDS.get(raw, 0) == 4 && SEGMENT_TYPE.get(raw, 0) == INFO_SEGMENT;
    }

    /** {@code kind} is null if the command is not known. */
    static List<Piece> mlx5(@Nullable ObjectKind kind, Bytes raw) {
        var pieces = new ArrayList<Piece>();
        for (int at = 0; at + 4 <= raw.length() && SEGMENT_WORDS.get(raw, at) > 0; ) {
            int length = 4 * (int) SEGMENT_WORDS.get(raw, at);
            long type = SEGMENT_TYPE.get(raw, at);
            Bytes payload = raw.slice(at + SEGMENT_HEADER, Math.max(length - SEGMENT_HEADER, 0));
            if (type == ERROR_SEGMENT) {
                String said = new String(payload.toArray(), US_ASCII)
                        .replace("\0", "")
                        .strip();
                String note = "The firmware answered with an error and no context: " + said;
                var error = new Structure("Error segment", null, raw.slice(at, length), false, List.of(), note);
                pieces.add(new Piece(error, ObjectKind.DUMP, OptionalLong.empty()));
            } else if (type < FIRST_CONTROL_SEGMENT && payload.length() > 0) {
                long index = SEGMENT_INDEX.get(raw, at);
                pieces.add(resource(
                        pieces.isEmpty() ? kind : ObjectKind.DUMP, type, payload, length - SEGMENT_HEADER, index));
            }
            at += length;
        }
        if (pieces.isEmpty() && isMlx5(raw)) {
            String note = "This answer of mlx5's firmware ends before any context; only its first segment is decoded.";
            pieces.add(piece(
                    ObjectKind.DUMP,
                    new Structure("Resource dump", "mlx5.rsc_dump.segment", raw, false, List.of(), note)));
        }
        return pieces;
    }

    /**
     * The firmware numbers its segment types itself. By the commit that added PRM_QUERY_QP and its kin to the kernel, a
     * payload is in the format of that query's answer; one that is too short for that is tried without its head.
     */
    private static Piece resource(@Nullable ObjectKind kind, long type, Bytes payload, int stated, long index) {
        var readings = new ArrayList<Structure>();
        for (Mlx5Context context : MLX5) {
            if ((kind != null && context.kind() != kind) || stated < context.size()) {
                continue;
            }
            for (int offset : List.of(context.offset(), context.offset() - 0x10, 0)) {
                boolean headed = offset != context.offset()
                        || payload.slice(0, 0x10).hex().matches("0*");
                if (offset + context.size() <= stated && offset < payload.length() && headed) {
                    String note = "From byte " + offset + " of the firmware's segment " + Quantities.hex(type) + ".";
                    readings.add(new Structure(
                            context.name(),
                            context.layout(),
                            payload.slice(offset, context.size()),
                            false,
                            List.of(),
                            note));
                    if (stated == offset + context.size() || (offset == context.offset() && stated >= 0x110)) {
                        break;
                    }
                }
            }
        }
        if (readings.isEmpty()) {
            var unknown = new Structure("Segment " + Quantities.hex(type), null, payload, false, List.of(), "");
            return new Piece(unknown, ObjectKind.DUMP, OptionalLong.empty());
        }
        // Only a QP context has exactly these lengths.
        if (kind == null && (stated == QP.size() || stated == QP.size() + 8 || stated == QP.size() + QP.offset())) {
            return resource(ObjectKind.QP, type, payload, stated, index);
        }
        Structure best =
                Guesser.best(Catalog.standard(), readings.stream().distinct().toList());
        ObjectKind found = MLX5.stream()
                .filter(each -> each.layout().equals(best.layout()))
                .findFirst()
                .orElseThrow()
                .kind();
        return new Piece(best, found, OptionalLong.of(index));
    }

    static List<Piece> hns(@Nullable ObjectKind kind, Bytes raw) {
        int length = raw.length();
        ObjectKind picked = HNS_PICKED.get(length);
        if (picked != null && (kind == null || kind == picked)) {
            String note =
                    "Not a context but " + length / 4 + " of its fields, which the hns driver of Linux 6.1 picked.";
            String layout = "hns." + picked.name().toLowerCase(Locale.ROOT) + "_raw@6.1";
            return List.of(
                    piece(picked, new Structure(picked.label() + " context", layout, raw, false, List.of(), note)));
        }
        if (kind == ObjectKind.QP || (kind == null && length >= 256)) {
            int context = length > 256 + HNS_CONTEXT || length < 256 ? 512 : 256;
            var pieces = new ArrayList<Piece>();
            pieces.add(piece(
                    ObjectKind.QP,
                    new Structure("QP context", context == 512 ? "hns.qpc.hip09" : "hns.qpc", raw.slice(0, context))));
            if (length > context) {
                pieces.add(piece(
                        ObjectKind.QP, new Structure("Congestion context", "hns.sccc", raw.slice(context, length))));
            }
            return pieces;
        }
        if (length != HNS_CONTEXT) {
            return List.of();
        }
        var all = List.of(
                piece(ObjectKind.CQ, new Structure("CQ context", "hns.cqc", raw)),
                piece(ObjectKind.MR, new Structure("MR context", "hns.mpt", raw)),
                piece(ObjectKind.SRQ, new Structure("SRQ context", "hns.srqc", raw)));
        if (kind != null) {
            return all.stream().filter(each -> each.kind() == kind).toList();
        }
        return List.of(piece(
                ObjectKind.DUMP,
                Guesser.best(
                        Catalog.standard(), all.stream().map(Piece::structure).toList())));
    }

    private static Piece piece(ObjectKind kind, Structure structure) {
        return new Piece(structure, kind, OptionalLong.empty());
    }

    /** The context in an mlx5 command's input or output, if it has one. {@code name} starts with the command's. */
    static @Nullable Piece mailbox(String name, boolean input, Bytes bytes) {
        String command = name.substring(0, name.lastIndexOf(' '));
        boolean modify = command.matches("(RST|INIT|RTR|RTS|SQERR|SQD)(2|_)(INIT|RTR|RTS)_QP");
        boolean carries = input ? modify || command.startsWith("CREATE_") : command.startsWith("QUERY_");
        Mlx5Context context = modify
                ? QP
                : switch (command.substring(command.indexOf('_') + 1)) {
                    case "QP" -> QP;
                    case "CQ" -> CQ;
                    case "MKEY" -> MR;
                    default -> null;
                };
        if (!carries || context == null || bytes.length() <= context.offset()) {
            return null;
        }
        String note = "From byte " + Quantities.hex(context.offset()) + " of the " + name + "'s mailbox."
                + (modify ? " A modify fills in only the fields that its transition takes." : "");
        var structure = new Structure(
                context.name(),
                context.layout(),
                bytes.slice(context.offset(), context.size()),
                false,
                List.of(),
                note);
        return modify
                ? new Piece(structure, ObjectKind.QP, OptionalLong.of(MAILBOX_QPN.get(bytes, 0)))
                : piece(ObjectKind.DUMP, structure);
    }
}
