package dev.verbscope.backends.live.ibverbs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.backends.live.libc.Gcc;
import dev.verbscope.backends.live.libc.Native;
import dev.verbscope.backends.live.libc.Struct;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.verbs.Access;
import dev.verbscope.model.verbs.AsyncEventType;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.SendFlag;
import dev.verbscope.model.verbs.WcFlag;
import dev.verbscope.model.verbs.WcOpcode;
import dev.verbscope.model.verbs.WcStatus;
import dev.verbscope.model.verbs.WrOpcode;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StructsTest {
    /** The library allocates these, so ours may end early. */
    private static final Set<Struct> PREFIXES =
            Set.of(Structs.DEVICE, Structs.CONTEXT, Structs.MR, Structs.MW, Structs.CHANNEL, Structs.CQ, Structs.QP);
    /** These grow from release to release, and are passed with their size. */
    private static final Set<Struct> SIZED = Set.of(Structs.DEVICE_ATTR_EX, Structs.EFA_ATTR);

    @Test
    void offsetsAndSizesAreThoseOfTheHeaders() throws Exception {
        var gcc = new Gcc("infiniband/verbs.h", "infiniband/efadv.h");
        boolean headerKnowsXdr = new Gcc("infiniband/verbs.h")
                .holds("sizeof(struct ibv_port_attr) > 52")
                .complaints()
                .isEmpty();
        for (Struct struct : Gcc.constants(Structs.class, Struct.class).values()) {
            gcc.line(
                            struct.equals(Structs.HNS_CONTEXT)
                                    ? "#if __has_include(<infiniband/hnsdv.h>)\n#include <infiniband/hnsdv.h>"
                                    : "#if 1")
                    .members(struct.equals(Structs.PORT_ATTR) && !headerKnowsXdr ? withoutLast(struct) : struct);
            gcc.holds("sizeof(struct " + struct.name() + ")"
                            + (PREFIXES.contains(struct) || SIZED.contains(struct) ? " >= " : " <= ") + struct.size())
                    .line("#endif");
        }
        gcc.same("sizeof(struct ibv_sge)", Structs.SGE.size())
                .same("IBV_MW_TYPE_2", 2)
                .same("IBV_SRQ_LIMIT", 2);
        Structs.BEFORE_CONTEXT.forEach((member, before) -> gcc.same(
                "offsetof(struct verbs_context, context) - offsetof(struct verbs_context, " + member + ")", before));
        gcc.same("sizeof(struct ibv_context)", Structs.WHOLE_CONTEXT);
        Arrays.stream(Access.values()).forEach(each -> gcc.same("IBV_ACCESS_" + each, each.bit()));
        Arrays.stream(SendFlag.values()).forEach(each -> gcc.same("IBV_SEND_" + each, each.bit()));
        Arrays.stream(WcFlag.values()).forEach(each -> gcc.same("IBV_WC_" + each, each.bit()));
        // Older headers have no FLUSH.
        Arrays.stream(WcOpcode.values())
                .filter(each -> headerKnowsXdr || each != WcOpcode.FLUSH)
                .forEach(each -> gcc.same("IBV_WC_" + each, each.code()));
        Arrays.stream(QpState.values()).forEach(each -> gcc.same("IBV_QPS_" + each, each.code()));
        Stream.of(QpType.RC, QpType.UC, QpType.UD).forEach(each -> gcc.same("IBV_QPT_" + each, each.code()));
        Arrays.stream(QpAttribute.values()).forEach(each -> gcc.same("IBV_QP_" + each, each.bit()));
        Arrays.stream(WrOpcode.values()).forEach(each -> gcc.same("IBV_WR_" + each, each.code()));
        Arrays.stream(WcStatus.values()).forEach(each -> gcc.same("IBV_WC_" + each, each.code()));
        Arrays.stream(AsyncEventType.values())
                .filter(each -> each.code() >= 0)
                .forEach(each -> gcc.same("IBV_EVENT_" + each, each.code()));
        assertThat(gcc.complaints()).isEmpty();
    }

    private static Struct withoutLast(Struct struct) {
        return new Struct(
                struct.name(),
                struct.size(),
                struct.members().stream()
                        .limit(struct.members().size() - 1)
                        .map(member -> "@" + member.offset() + " :" + member.size() + " " + member.name())
                        .collect(Collectors.joining(" ")));
    }

    /** The values are those that the kernel gives an XDR port, and the words those of ibv_devinfo. */
    @Test
    void aPortFasterThanTheOldMemberCanSayHasItsTrueSpeed() {
        try (var arena = Arena.ofConfined()) {
            Struct.Instance port = Structs.PORT_ATTR.allocate(arena).set("active_speed", 128);
            assertThat(DeviceLimits.port(port).text("active_speed")).hasValue("100.0 Gbps");
            assertThat(DeviceLimits.port(port.set("active_speed_ex", 256)).text("active_speed"))
                    .hasValue("200.0 Gbps");
        }
    }

    @Test
    void theDirectVerbsAreAskedThroughStandInLibraries(@TempDir Path folder) throws IOException {
        Path library = folder.resolve("libstandin.so");
        String complaints = new Gcc("infiniband/efadv.h").line("""
                int efadv_query_device(struct ibv_context *context, struct efadv_device_attr *answer, uint32_t size) {
                    if (!context || size < 32) return 95;
                    answer->max_sq_wr = 4096;
                    answer->inline_buf_size = 32;
                    answer->device_caps = EFADV_DEVICE_ATTR_CAPS_RDMA_READ | EFADV_DEVICE_ATTR_CAPS_RNR_RETRY;
                    return 0;
                }
                int hnsdv_query_device(void *context, uint64_t *answer) {
                    answer[0] = 1;
                    answer[2] = 1 << 0 | 1 << 3;
                    return 0;
                }""").buildLibrary(library);
        assertThat(complaints).isEmpty();
        Optional<SymbolLookup> standIn = Native.library(library.toString());
        assertThat(DirectVerbs.efa(standIn, 1).toString())
                .contains("efa_max_sq_wr=4096", "efa_inline_buf_size=32", "efa_device_caps=RDMA_READ RNR_RETRY");
        assertThat(DirectVerbs.efa(standIn, 0).get("efa_device_caps"))
                .isEqualTo(new Value.Unknown("efadv_query_device failed with EOPNOTSUPP"));
        assertThat(DirectVerbs.hns(standIn, 1)).hasToString("{congestion_types=DCQCN DIP}");
        assertThat(DirectVerbs.hns(Optional.empty(), 1).get("congestion_types")).isInstanceOf(Value.Unknown.class);
    }
}
