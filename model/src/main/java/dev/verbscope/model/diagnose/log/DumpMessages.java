package dev.verbscope.model.diagnose.log;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Reads the dumps that report a failure, so that they are explained as a printed message is. */
public final class DumpMessages {
    /** On the event of a dump that became part of its subject: the name of that structure. */
    public static final String STRUCTURE = "structure";

    private static final Bits MAILBOX_STATUS = new Bits(0, 1, true, 0, 8);
    private static final Bits MAILBOX_SYNDROME = new Bits(4, 4, true, 0, 32);
    private static final int MLX5_REQUESTER_ERROR = 0xd;
    private static final int MLX5_RESPONDER_ERROR = 0xe;
    private static final int MLX4_ERROR = 0x1e;
    private static final String RESPONSE = " response";

    private final Map<String, Long> numbers = new LinkedHashMap<>();
    private final Decoded decoded;

    private DumpMessages(Decoded decoded) {
        this.decoded = decoded;
    }

    public static Optional<Message> of(Structure structure) {
        String id = structure.layout();
        if (id == null) {
            return mailbox(structure);
        }
        boolean mlx5 = id.equals("mlx5.err_cqe") || id.equals("mlx5.cqe") || id.equals("mlx5.cqe64");
        // Only an mlx5 error CQE is distinctive enough to be believed on a guess.
        boolean named = !structure.guessed()
                || (id.startsWith("irdma.aeqe")
                        && structure.rivals().stream().allMatch(rival -> rival.startsWith("irdma.aeqe")));
        if (!mlx5 && !(named && (id.equals("mlx4.err_cqe") || id.equals("hns.cqe") || id.startsWith("irdma.aeqe")))) {
            return Optional.empty();
        }
        var reader =
                new DumpMessages(Catalog.builtIn(mlx5 ? "mlx5.err_cqe" : id).decode(structure.bytes()));
        Values more = structure.guessed() ? Values.of("guessed", Value.flag(true)) : Values.NONE;
        String kind = mlx5
                ? reader.mlx5()
                : id.startsWith("mlx4") ? reader.mlx4() : id.startsWith("hns") ? reader.hns() : reader.irdma();
        return kind.isEmpty() ? Optional.empty() : Optional.of(Messages.of(kind, reader.numbers, more));
    }

    private static Optional<Message> mailbox(Structure structure) {
        Bytes bytes = structure.bytes();
        if (!structure.name().matches("[A-Z0-9_]+" + RESPONSE)
                || !MAILBOX_SYNDROME.known(bytes, 0)
                || MAILBOX_STATUS.get(bytes, 0) == 0) {
            return Optional.empty();
        }
        var numbers = new LinkedHashMap<String, Long>();
        numbers.put("mlx5.status", MAILBOX_STATUS.get(bytes, 0));
        numbers.put("syndrome", MAILBOX_SYNDROME.get(bytes, 0));
        Values command = Values.of("command", Value.text(structure.name().replace(RESPONSE, "")));
        return Optional.of(Messages.of("mlx5.mailbox", numbers, command));
    }

    private String mlx5() {
        long opcode = decoded.raw("op_own").orElse(0) >> 4;
        if (opcode != MLX5_REQUESTER_ERROR && opcode != MLX5_RESPONDER_ERROR) {
            return "";
        }
        long word = decoded.raw("s_wqe_opcode_qpn").orElse(0);
        take("mlx5.syndrome", "syndrome");
        numbers.put("mlx5.cqe", opcode);
        // A responder's CQE has no request, and its opcode byte is just zero.
        if (opcode == MLX5_REQUESTER_ERROR) {
            numbers.put("mlx5.opcode", word >> 24);
        }
        numbers.put(Keys.QPN, word);
        take(Keys.WC_VENDOR_ERR, "vendor_err_synd");
        take("wqe", "wqe_counter");
        take("hw_syndrome", "hw_error_syndrome");
        return "mlx5.cqe";
    }

    private String mlx4() {
        take("mlx4.syndrome", "syndrome");
        take(Keys.QPN, "my_qpn");
        take(Keys.WC_VENDOR_ERR, "vendor_err_syndrome");
        take("wqe", "wqe_index");
        return (decoded.raw("owner_sr_opcode").orElse(0) & 0x1f) == MLX4_ERROR ? "mlx4.cqe" : "";
    }

    private String hns() {
        take("hns.status", "status");
        take(Keys.QPN, "lcl_qpn");
        take(Keys.WC_VENDOR_ERR, "sub_status");
        take("wqe", "wqe_idx");
        return numbers.containsKey("hns.status") ? "hns.cqe" : "";
    }

    private String irdma() {
        take("irdma.ae", "aecode");
        take("irdma.ae", "aecode_gen_3");
        take("irdma.source", "aesrc");
        take("irdma.source", "aesrc_gen_3");
        // The id is a QP's when the source is odd, which every queue of a QP is.
        if (numbers.getOrDefault("irdma.source", 0L) % 2 == 1) {
            decoded.find("qp_cq_id").ifPresent(id -> id.number().ifPresent(qpn -> numbers.put(Keys.QPN, qpn)));
        }
        return numbers.containsKey("irdma.ae") ? "irdma.aeqe" : "";
    }

    private void take(String key, String field) {
        OptionalLong value = decoded.raw(field);
        value.ifPresent(number -> numbers.put(key, number));
    }
}
