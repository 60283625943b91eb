package dev.verbscope.backends.live.trace;

import dev.verbscope.backends.live.sysfs.Sysfs;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.btf.Btf;
import dev.verbscope.model.verbs.QpField;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringJoiner;

/** What the probe on a modify call reads out of the kernel's structs, whose offsets the kernel's own BTF gives. */
final class Fetches {

    private Fetches() {}

    /** The file that describes the RDMA core's structs, given the root of sysfs. */
    static Path typesFile(Path sysfs) {
        Path module = sysfs.resolve("kernel/btf/ib_core");
        Path kernel = module.resolveSibling("vmlinux");
        if (Files.exists(module)) {
            return module;
        } else if (Sysfs.read(sysfs.resolve("module/ib_core/taint").toFile()).contains("O")) {
            // The kernel's own structs of those names would give wrong offsets, and so wrong values.
            throw new InputException(
                    "tracing needs the type information of ib_core, and this one was built outside the kernel's tree without any");
        } else if (!Files.exists(kernel)) {
            throw new InputException("tracing needs the kernel's type information, and there is no " + kernel
                    + " (CONFIG_DEBUG_INFO_BTF)");
        }
        return kernel;
    }

    /** For a function that takes the QP, the attributes and the mask, in that order. */
    static String arguments() {
        Btf types = Btf.read(typesFile(Path.of("/sys")));
        var fetches = new StringJoiner(" ");
        fetches.add("dev=+" + member(types, "ib_device", "name").offset() + "(+"
                + member(types, "ib_qp", "device").offset() + "($arg1)):string");
        fetches.add("index=+" + member(types, "ib_device", "index").offset() + "(+"
                + member(types, "ib_qp", "device").offset() + "($arg1)):u32");
        fetches.add(fetch("qpn", member(types, "ib_qp", "qp_num"), 1));
        fetches.add(fetch("type", member(types, "ib_qp", "qp_type"), 1));
        fetches.add(fetch("port", member(types, "ib_qp", "port"), 1));
        fetches.add("mask=$arg3:u32");
        for (QpField field : QpField.values()) {
            String path = switch (field) {
                case IS_GLOBAL -> "ah_attr.ah_flags";
                case SGID_INDEX, HOP_LIMIT, TRAFFIC_CLASS, FLOW_LABEL -> "ah_attr.grh." + field.key();
                default -> field.key();
            };
            fetches.add(fetch(field.key(), member(types, "ib_qp_attr", path), 2));
        }
        int gid = member(types, "ib_qp_attr", "ah_attr.grh.dgid").offset();
        return fetches.add(fetch("gid_high", new Btf.Member(gid, 8), 2))
                .add(fetch("gid_low", new Btf.Member(gid + 8, 8), 2))
                .toString();
    }

    private static String fetch(String name, Btf.Member member, int argument) {
        return name + "=+" + member.offset() + "($arg" + argument + "):u" + 8 * member.size();
    }

    private static Btf.Member member(Btf types, String struct, String path) {
        return types.member(struct, path)
                .orElseThrow(() -> new InputException(
                        "this kernel's struct " + struct + " has no " + path + ", which tracing reads"));
    }
}
