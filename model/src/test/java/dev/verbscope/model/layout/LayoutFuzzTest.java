package dev.verbscope.model.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.fuzz.Fuzz;
import dev.verbscope.model.layout.ExpressionParser.Operand;
import dev.verbscope.model.ring.RingRanking;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayoutFuzzTest {
    private static final Bytes BYTES = Bytes.ofHex("0100000205030000ffffffff80000003".repeat(4));

    /** Between them they have every key. */
    private static final List<byte[]> LAYOUTS = Fuzz.texts(Stream.of("""
            size: 16
            word: be32
            ring: {owner: flags.owner, first_lap: 0, slot: 16}
            fields:
              - {name: status, at: 4, word: u8, enum: {0: OK, 5: [FLUSHED, Late.]}}
              - {name: log, at: 5, word: u8, key: length, means: 1 << log, as: bytes, when: status == FLUSHED}
              - {name: flags, at: 12, as: flags, parts: [{name: owner, bits: 0}]}
              - {check: status != 0, say: Odd.}
            """, """
            size: 8
            max_size: 40
            length: 8 + 8 * n
            groups:
              sge: [{name: len, at: 0}, {name: key, at: 4, as: hex}]
            fields:
              - {name: n, at: 0, bits: "1:0"}
              - {name: sge, at: 8, use: sge, without: key, count: 3, stride: 8, first: 1, length: n}
              - {name: total, means: sum(sge.len), unit: B}
            """, """
            size: 32
            kind: cqe
            written_by: device
            enums: {state: {0: RESET, 3: RTS or READY}}
            fields:
              - {name: state, at: 0, bits: "2:0", enum: state, role: state, alias: st}
              - {name: mac, bytes: ["9..4"], as: mac}
              - {name: ip, at: 12, word: u8, count: 4, as: ip}
              - {usual: state < 7}
            """, """
            size: 16
            import: verbs.common
            log_prefixes: ["acme: QP"]
            fields:
              - {name: mask, at: 0, word: le64, flags: {0: A, 63: Z}}
              - {name: timer, at: 8, bits: "4:0", as: rnr-timer, role: min_rnr_timer}
              - when: mask & 1
                fields: [{name: mtu, at: 12, word: le16, role: path_mtu, means: 128 << mtu}]
            """));

    private static final List<byte[]> EXPRESSIONS = Fuzz.texts("""
            state == RTS && !(depth & 0x3) || i < 2
            state in (RESET, RTS) ? 1 << depth : ~depth >> 0b11
            (sum(sge) + 15) / 16 * 4 % depth - 1_000
            depth >= 4 ^ sge[0] | state != 2
            """.lines());

    private static Layout read(String text) {
        return LayoutReader.read(
                new Definitions("damaged", Node.parse("damaged.yaml", text), (id, _) -> BuiltInFiles.find(id)));
    }

    @Test
    void layouts() {
        LAYOUTS.forEach(sound -> read(new String(sound, UTF_8)));
        // A layout may have 100,000 fields, and two changed numbers give it that many.
        Fuzz.run("layouts", 500, 512, mutator -> {
            Layout layout = read(mutator.string(LAYOUTS));
            Decoded decoded = layout.decode(BYTES.slice(0, 1 + mutator.below(BYTES.length())));
            Checks.of(decoded);
            switch (mutator.below(8)) {
                case 0 -> mutator.oneOf(List.of(CopyFormat.values())).of(decoded);
                case 1 -> RingRanking.fit(layout, BYTES);
                case 2 -> decoded.meanings().forEach((name, meaning) -> Editor.set(layout, BYTES, name, meaning));
                default -> decoded.meanings();
            }
            return true;
        });
    }

    @Test
    void expressions() {
        var states = new Enumeration(
                List.of(new Enumeration.Constant(0, "RESET", ""), new Enumeration.Constant(3, "RTS", "")));
        var scope = new ExpressionParser.Scope() {
            @Override
            public Operand field(String name) {
                return new Operand(
                        new Expression.Input(name, new Bits(4 * name.length(), 4, true, 0, 32)),
                        states,
                        Expression.ALWAYS);
            }

            @Override
            public List<Operand> elements(String array) {
                return List.of(field("a"), field("bb"));
            }

            @Override
            public OptionalInt index() {
                return OptionalInt.of(1);
            }
        };
        Fuzz.run(
                "expressions",
                3000,
                4,
                mutator -> ExpressionParser.parse(mutator.string(EXPRESSIONS), scope)
                        .evaluate(BYTES)
                        .isPresent());
    }
}
