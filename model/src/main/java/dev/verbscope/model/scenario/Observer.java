package dev.verbscope.model.scenario;

import static java.util.Objects.requireNonNull;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.scenario.Side.QpName;
import dev.verbscope.model.verbs.Completion;
import dev.verbscope.model.verbs.Flag;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.ReceiveRequest;
import dev.verbscope.model.verbs.Verbs;
import dev.verbscope.model.verbs.WcFlag;
import dev.verbscope.model.verbs.WcStatus;
import dev.verbscope.model.wire.Header;
import dev.verbscope.model.wire.Headers;
import dev.verbscope.model.wire.Opcode;
import dev.verbscope.model.wire.Route;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Notes what a run did, in the form of a scenario's {@code observed}: QPs and keys go by their names. */
final class Observer implements PacketTap {
    static final Map<String, Object> OK = Map.of("rc", "ok");

    private static final int MOST_ROWS = 1_000_000;
    private static final int HEAD_BYTES = 48;
    /** The IPv4 id and checksum within a received GRH, which are random on a real device. */
    private static final int[] RANDOM_IN_GRH = {24, 25, 30, 31};

    private record OnSide(int side, long number) {}

    private final Bindings bindings;
    private final List<Side> sides;
    private final Rig rig;
    private final List<Row> results = new ArrayList<>();
    private final List<Row> packets = new ArrayList<>();
    private final List<Row> events = new ArrayList<>();
    private final List<Row> stateChanges = new ArrayList<>();
    private final Map<String, List<Row>> completions = new LinkedHashMap<>();
    private final Map<OnSide, String> keyNames = new HashMap<>();
    private final Map<OnSide, String> qpNames = new HashMap<>();
    private final Map<OnSide, Long> receiveAddresses = new HashMap<>();
    private final Set<OnSide> headersStored = new HashSet<>();
    private final QpState[][] states;
    private Object op = 0;
    private @Nullable Long lastDelivered;
    private int rows;

    Observer(Bindings bindings, Rig rig) {
        this.bindings = bindings;
        this.sides = bindings.scenario.sides();
        this.rig = rig;
        states = new QpState[sides.size()][];
        for (Side side : sides) {
            states[side.index()] = new QpState[side.peers().size()];
            Arrays.fill(states[side.index()], side.state());
            completions.put(cqName(side.index(), false), new ArrayList<>());
            completions.put(cqName(side.index(), true), new ArrayList<>());
        }
    }

    /** A number that JSON shows without a sign. */
    static Number unsigned(long value) {
        return value >= 0 ? (Number) value : new BigInteger(Long.toUnsignedString(value));
    }

    /** The index of the outermost operation under way, or "end". */
    void during(Object operation) {
        op = operation;
    }

    void result(Map<String, ?> result) {
        Row row = add(results).with("op", op);
        result.forEach(row::with);
    }

    void nameKey(int side, int key, String name) {
        keyNames.put(new OnSide(side, key), name);
    }

    void receivesPosted(int side, List<ReceiveRequest> requests) {
        for (ReceiveRequest request : requests) {
            if (bindings.scenario.qpType() == QpType.UD && !request.sges().isEmpty()) {
                receiveAddresses.put(
                        new OnSide(side, request.id()),
                        request.sges().getFirst().address());
            }
        }
    }

    void polled(int side, boolean receiveCq, List<Completion> taken) {
        for (Completion wc : taken) {
            Row row = add(requireNonNull(completions.get(cqName(side, receiveCq))))
                    .with("wr_id", unsigned(wc.id()))
                    .with("status", wc.status().name())
                    .with("opcode", wc.opcode().name())
                    .with("byte_len", Integer.toUnsignedLong(wc.byteLength()))
                    .with("flags", Flag.names(WcFlag.class, wc.flags()))
                    .with("qp", qpName(side, wc.qpn()));
            if (WcFlag.WITH_IMM.in(wc.flags())) {
                row.with("imm", Integer.toUnsignedLong(wc.immediate()));
            }
            if (WcFlag.WITH_INV.in(wc.flags())) {
                row.with("invalidated", keyName(side, wc.immediate()));
            }
            if (wc.vendorError() != 0) {
                row.with("vendor_err", Integer.toUnsignedLong(wc.vendorError()));
            }
            if (bindings.scenario.qpType().datagram() && wc.opcode().isReceive() && wc.status() == WcStatus.SUCCESS) {
                // A completion gives the sender's QP number alone, which says which side only if there is one other.
                row.with("src_qp", sides.size() == 2 ? qpName(1 - side, wc.sourceQpn()) : (Object) wc.sourceQpn());
            }
            if (WcFlag.GRH.in(wc.flags())) {
                headersStored.add(new OnSide(side, wc.id()));
            }
            stamp(row);
        }
    }

    void event(int side, Verbs.AsyncEvent event) {
        Bindings.OfSide own = bindings.sides[side];
        int handle = event.handle();
        String on = handle == Verbs.NONE
                ? null
                : handle == own.sendCq.handle()
                        ? "send_cq"
                        : handle == own.receiveCq.handle()
                                ? "recv_cq"
                                : handle == own.srq.handle()
                                        ? "srq"
                                        : handle == own.qps[0] ? "qp" : "qp:" + Arrays.binarySearch(own.qps, handle);
        stamp(add(events)
                .with("side", sides.get(side).name())
                .with("event", event.type().name())
                .with("on", on));
    }

    void lookAtStates(int side, Caller caller) {
        int[] qps = bindings.sides[side].qps;
        for (int qp = 0; qp < qps.length; qp++) {
            QpState state = caller.gone(side, qps[qp])
                    ? states[side][qp]
                    : rig.device(side).queryState(qps[qp]);
            if (state != states[side][qp]) {
                states[side][qp] = state;
                stamp(add(stateChanges).with("side", sides.get(side).qpName(qp)).with("state", state.name()));
            }
        }
    }

    @Override
    public void sent(
            long number, long time, int from, int to, Route route, Headers packet, byte[] payload, int offset) {
        Opcode opcode = packet.opcode;
        Row row = add(packets)
                .with("n", number)
                .with("from", sides.get(from).name())
                .with("opcode", opcode.code())
                .with("name", opcode.name())
                .with("dest_qp", qpName(to, packet.destQp))
                .with("psn", packet.psn)
                .with("ack_req", packet.ackRequest ? 1 : 0)
                .with("se", packet.solicited ? 1 : 0)
                .with("pad", packet.pad());
        if (opcode.has(Header.DETH)) {
            row.with(
                    "deth",
                    new Row()
                            .with("qkey", Integer.toUnsignedLong(packet.qkey))
                            .with("src_qp", qpName(from, packet.sourceQp)));
        }
        if (opcode.has(Header.RETH)) {
            row.with("reth", remote(to, packet).with("length", Integer.toUnsignedLong(packet.dmaLength)));
        }
        if (opcode.has(Header.ATOMICETH)) {
            row.with(
                    "atomic",
                    remote(to, packet)
                            .with("swap_add", Quantities.hex(packet.swapOrAdd))
                            .with("compare", Quantities.hex(packet.compare)));
        }
        if (opcode.has(Header.AETH)) {
            row.with("aeth", new Row().with("syndrome", packet.syndrome).with("msn", packet.msn));
        }
        if (opcode.has(Header.ATOMICACKETH)) {
            row.with("original", Quantities.hex(packet.original));
        }
        if (opcode.has(Header.IMMDT)) {
            row.with("imm", Integer.toUnsignedLong(packet.immediate));
        }
        if (opcode.has(Header.IETH)) {
            row.with("invalidate", keyName(to, packet.invalidateKey));
        }
        stamp(row.with("payload", packet.payload)).with("fate", "left");
    }

    @Override
    public void moved(long number, Fate fate) {
        packets.get((int) number)
                .with("fate", fate.name().toLowerCase(Locale.ROOT).intern());
        if (fate != Fate.DROPPED) {
            lastDelivered = number;
        }
    }

    Map<String, Object> document(Caller caller, @Nullable String stopped) {
        var created = new LinkedHashMap<String, Object>();
        var last = new LinkedHashMap<String, Object>();
        var memory = new LinkedHashMap<String, Object>();
        var counters = new LinkedHashMap<String, Object>();
        for (Side side : sides) {
            created.put(side.name(), created(side));
            for (int qp = 0; qp < side.peers().size(); qp++) {
                last.put(side.qpName(qp), caller.query(new QpName(side.index(), qp)));
            }
            side.regions().forEach(region -> memory.put(region.name(), contents(region)));
            var moved = new TreeMap<>(rig.counters(side.index()));
            moved.values().removeIf(value -> value == 0);
            counters.put(side.name(), moved);
        }
        var document = new LinkedHashMap<String, Object>();
        document.put("created", created);
        document.put("results", results);
        if (rig.holdsPackets()) {
            document.put("packets", packets);
        }
        document.put("completions", completions);
        document.put("events", events);
        document.put("state_changes", stateChanges);
        document.put("final", last);
        document.put("memory", memory);
        document.put("counters", counters);
        if (stopped != null) {
            document.put("stopped", stopped);
        }
        return document;
    }

    private Row created(Side side) {
        Bindings.OfSide own = bindings.sides[side.index()];
        Row row = new Row().with("send_cq", own.sendCq.entries());
        if (side.receiveCq() != Side.SHARED) {
            row.with("recv_cq", own.receiveCq.entries());
        }
        if (side.srq() != null) {
            row.with("srq", new Row().with("max_wr", own.srq.entries()).with("max_sge", own.srq.sges()));
        }
        return row.with(
                "cap",
                new Row()
                        .with("max_send_wr", own.capacity.sendRequests())
                        .with("max_recv_wr", own.capacity.receiveRequests())
                        .with("max_send_sge", own.capacity.sendSges())
                        .with("max_recv_sge", own.capacity.receiveSges())
                        .with("max_inline_data", own.capacity.inlineBytes()));
    }

    private Row contents(Side.Region region) {
        long address = bindings.addresses[region.index()];
        byte[] now = rig.device(region.side()).read(address, region.length());
        for (OnSide receive : headersStored) {
            Long start = receive.side() == region.side() ? receiveAddresses.get(receive) : null;
            for (int offset : RANDOM_IN_GRH) {
                if (start != null && start + offset >= address && start + offset < address + now.length) {
                    now[(int) (start + offset - address)] = 0;
                }
            }
        }
        int first = 0;
        int last = now.length - 1;
        while (first <= last && now[first] == (byte) ((region.fill() + first) % Verbs.PATTERN)) {
            first++;
        }
        while (last > first && now[last] == (byte) ((region.fill() + last) % Verbs.PATTERN)) {
            last--;
        }
        var crc = new CRC32();
        crc.update(now);
        Row changed = first > last
                ? null
                : new Row()
                        .with("first", first)
                        .with("last", last)
                        .with("head", HexFormat.of().formatHex(now, first, Math.min(last + 1, first + HEAD_BYTES)));
        return new Row()
                .with("crc32", HexFormat.of().toHexDigits((int) crc.getValue()))
                .with("changed", changed);
    }

    private Row remote(int to, Headers packet) {
        return new Row().with("va", unsigned(packet.address)).with("rkey", keyName(to, packet.rkey));
    }

    private Row add(List<Row> list) {
        if (++rows > MOST_ROWS) {
            throw new InputException("a run's results, packets and completions are listed only up to "
                    + Quantities.grouped(MOST_ROWS) + "; use --record or --pcap for a longer one");
        }
        var row = new Row();
        list.add(row);
        return row;
    }

    private Row stamp(Row row) {
        row.with("op", op);
        return rig.holdsPackets() ? row.with("after_packet", lastDelivered) : row;
    }

    private String cqName(int side, boolean receiveCq) {
        Side owner = sides.get(side);
        return owner.name() + (receiveCq && owner.receiveCq() != Side.SHARED ? ".recv_cq" : ".send_cq");
    }

    private Object keyName(int side, int key) {
        String name = keyNames.get(new OnSide(side, key));
        return name != null ? name : Integer.toUnsignedLong(key);
    }

    private Object qpName(int side, int number) {
        if (qpNames.isEmpty()) {
            for (Side each : sides) {
                int[] qpns = bindings.sides[each.index()].qpns;
                for (int qp = 0; qp < qpns.length; qp++) {
                    qpNames.put(new OnSide(each.index(), qpns[qp]), each.qpName(qp));
                }
            }
        }
        String name = qpNames.get(new OnSide(side, number));
        return name != null ? name : number == QpName.NOBODY.qp() ? "nobody" : number;
    }
}
