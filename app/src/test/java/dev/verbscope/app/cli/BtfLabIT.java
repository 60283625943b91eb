package dev.verbscope.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import dev.verbscope.model.btf.Btf;
import dev.verbscope.model.layout.Field;
import dev.verbscope.model.layout.Layout;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The split BTF of the lab kernel's drivers, read by us and by pahole. */
class BtfLabIT {
    private static final Pattern MEMBER = Pattern.compile(
            "(?:\\(\\*+(\\w+)\\)\\(.*\\)|(\\w+)((?:\\[\\d*])*)(?::(\\d+))?|})\\s*;\\s*/\\*\\s*(\\d+)(?::\\s*(\\d+))?\\s+(\\d+)\\s*\\*/");
    private static final Pattern SIZE = Pattern.compile("/\\* size: (\\d+),");

    @TempDir
    static Path folder;

    private record Member(String name, int bit, int width) {}

    @BeforeAll
    static void copyFromTheLab() throws Exception {
        run(
                TestData.root().resolve("packaging/rxe-vm").toString(),
                "--",
                "sh",
                "-ec",
                "modprobe irdma; modprobe mlx4_ib; for name in vmlinux irdma mlx4_ib; do cat /sys/kernel/btf/$name >$name; done");
    }

    private static String run(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    /** pahole prints anonymous types in place, and gives their name, if they have one, after their members. */
    private static List<Member> members(String declaration) {
        var open = new ArrayDeque<List<Member>>();
        for (String line : declaration.lines().toList()) {
            Matcher member = MEMBER.matcher(line.replaceAll("__attribute__\\(\\(\\w+(\\(\\d+\\))?\\)\\)", ""));
            if (line.endsWith("{")) {
                open.push(new ArrayList<>());
            } else if (member.find()) {
                String name = member.group(1) != null ? member.group(1) : member.group(2);
                List<Member> inner = line.strip().startsWith("}") ? open.pop() : List.of();
                if (name == null || member.group(1) != null || member.group(3).isEmpty()) {
                    inner.forEach(each -> open.element()
                            .add(new Member((name == null ? "" : name + ".") + each.name(), each.bit(), each.width())));
                }
                int bit = 8 * Integer.parseInt(member.group(5))
                        + (member.group(6) == null ? 0 : Integer.parseInt(member.group(6)));
                if (name != null) {
                    open.element()
                            .add(new Member(
                                    name,
                                    bit,
                                    member.group(4) == null
                                            ? 8 * Integer.parseInt(member.group(7))
                                            : Integer.parseInt(member.group(4))));
                }
            }
        }
        return open.getLast();
    }

    @ParameterizedTest
    @ValueSource(strings = {"irdma", "mlx4_ib"})
    void everyMemberOfEveryStructLiesWherePaholeSays(String module) throws Exception {
        Btf btf = Btf.read(folder.resolve(module));
        var printed = new HashMap<String, String>();
        for (String declaration : run("pahole", "-F", "btf", "--btf_base", "vmlinux", module)
                .split("(?m)^(?=(struct|union) \\w+ \\{)", -1)) {
            // A module may define a name again, and then it comes after its kernel's.
            printed.put(declaration.replaceFirst("(?s)^\\w+ (\\w+).*", "$1"), declaration);
        }
        int checked = 0;
        int bitFields = 0;
        for (String name : btf.structs()) {
            if (printed.get(name).contains("/* size: 0,")) {
                continue;
            }
            Layout layout = btf.layout(name);
            Map<String, Field> fields = new HashMap<>();
            layout.allFields().forEach(field -> fields.put(field.name(), field));
            Matcher size = SIZE.matcher(printed.get(name));
            if (size.find()) {
                assertThat(layout.size()).as(name).isEqualTo(Integer.parseInt(size.group(1)));
            }
            for (Member member : members(printed.get(name)).stream()
                    .filter(each -> each.width() > 0)
                    .toList()) {
                assertThat(fields.keySet()).as(name).contains(member.name());
                Field field = fields.get(member.name());
                BitSet bits = field.memoryBits();
                assertThat(bits.nextSetBit(0)).as("%s.%s", name, member).isEqualTo(member.bit());
                // A struct may end in padding.
                int end = member.bit() + member.width();
                assertThat(bits.length())
                        .as("%s.%s", name, member)
                        .isBetween(field.bits() == null ? member.bit() : end, end);
                checked++;
                bitFields += member.width() % 8 == 0 ? 0 : 1;
            }
        }
        System.out.printf(
                "%s: %d structs, %d members, %d bit fields%n",
                module, btf.structs().size(), checked, bitFields);
        assertThat(checked).isGreaterThan(500);
        assertThat(bitFields).isPositive();
    }

    @Test
    void decodeNamesAnEnumAsPaholeDoesAndReadsBigEndianMembers() throws Exception {
        String declaration = run("pahole", "-F", "btf", "--btf_base", "vmlinux", "-C", "irdma_cq_poll_info", "irdma");
        int status = members(declaration).stream()
                        .filter(each -> each.name().equals("comp_status"))
                        .findFirst()
                        .orElseThrow()
                        .bit()
                / 8;
        String constants = run("pahole", "-F", "btf", "--btf_base", "vmlinux", "-C", "irdma_cmpl_status", "irdma");
        Path info = Files.write(
                folder.resolve("info"),
                ByteBuffer.allocate(64)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(status, 1)
                        .array());

        Invocation run = Invocation.run(
                "decode", "--json", "--btf", folder.resolve("irdma"), "--type", "irdma_cq_poll_info", info);
        String name =
                run.documents().getFirst().at("/dumps/0/meaning/comp_status").asString();
        assertThat(constants).containsPattern("\\t" + name + " += 1,");

        run = Invocation.withInput(
                "8000000a" + "00".repeat(12),
                "decode",
                "--json",
                "--btf",
                folder.resolve("mlx4_ib"),
                "--type",
                "mlx4_wqe_ctrl_seg",
                "-");
        assertThat(run.documents().getFirst().at("/dumps/0/fields/owner_opcode").asString())
                .isEqualTo("0x8000000a");
    }
}
