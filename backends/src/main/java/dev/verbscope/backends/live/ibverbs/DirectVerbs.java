package dev.verbscope.backends.live.ibverbs;

import dev.verbscope.backends.capture.inventory.Drivers;
import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.live.libc.Native;
import dev.verbscope.backends.live.libc.Struct;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.Errno;
import dev.verbscope.model.verbs.VerbsException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Asks the hns and EFA providers what only their own libraries tell. */
final class DirectVerbs {
    private static final List<String> CONGESTION_TYPES = List.of("DCQCN", "LDCP", "HC3", "DIP");
    private static final List<String> EFA_CAPABILITIES = List.of(
            "RDMA_READ",
            "RNR_RETRY",
            "CQ_WITH_SGID",
            "RDMA_WRITE",
            "UNSOLICITED_WRITE_RECV",
            "CQ_WITH_EXT_MEM_DMABUF",
            "COMP_CNTR");
    private static final long HNSDV_CONTEXT_MASK_CONGEST_TYPE = 1;

    private static final long EFADV_QP_DRIVER_TYPE_SRD = 0;

    private DirectVerbs() {}

    static void add(Inventory inventory, ObjectId device, long context) {
        switch (Drivers.of(inventory, device)) {
            case "hns" -> inventory.describe(device, hns(Native.library("libhns.so.1"), context));
            case "efa" -> inventory.describe(device, efa(Native.library("libefa.so.1"), context));
            default -> {}
        }
    }

    static Values hns(Optional<SymbolLookup> library, long context) {
        return ask(library, "hnsdv_query_device", context, Structs.HNS_CONTEXT, "congestion_types", answer -> {
            boolean told = (answer.get("comp_mask") & HNSDV_CONTEXT_MASK_CONGEST_TYPE) != 0;
            return Values.of(
                    "congestion_types",
                    told
                            ? Value.text(Facts.flags(CONGESTION_TYPES, answer.get("congest_type")))
                            : new Value.Unknown("the provider does not say"));
        });
    }

    static Values efa(Optional<SymbolLookup> library, long context) {
        return ask(library, "efadv_query_device", context, Structs.EFA_ATTR, "efa_device_caps", answer -> {
            Values.Builder values = Values.builder();
            DeviceLimits.values(answer).forEach((name, value) -> values.put("efa_" + name, value));
            return values.put("efa_device_caps", Facts.flags(EFA_CAPABILITIES, answer.get("device_caps")))
                    .build();
        });
    }

    /** Returns the QP, or 0 with errno set. */
    static long createSrdQp(long pd, long initAttributes) {
        MemorySegment create = Native.library("libefa.so.1")
                .flatMap(library -> library.find("efadv_create_driver_qp"))
                .orElseThrow(() -> new VerbsException(Errno.EOPNOTSUPP, "SRD needs libefa, which is not installed"));
        return Native.call(create, pd, initAttributes, EFADV_QP_DRIVER_TYPE_SRD);
    }

    /** Both functions take the context and the answer; EFA's also takes the answer's size. */
    private static Values ask(
            Optional<SymbolLookup> library,
            String name,
            long context,
            Struct type,
            String attribute,
            Function<Struct.Instance, Values> decode) {
        Optional<MemorySegment> function = library.flatMap(symbols -> symbols.find(name));
        if (function.isEmpty()) {
            return Values.of(attribute, new Value.Unknown("the installed rdma-core has no " + name));
        }
        try (var arena = Arena.ofConfined()) {
            Struct.Instance answer = type.allocate(arena);
            int errno = Ibverbs.errno(Native.call(function.get(), context, answer.address(), type.size()));
            return errno == 0
                    ? decode.apply(answer)
                    : Values.of(attribute, new Value.Unknown(name + " failed with " + Errno.spell(errno)));
        }
    }
}
