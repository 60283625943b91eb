package dev.verbscope.model.timeline.packet;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.wire.Aeth;
import dev.verbscope.model.wire.Header;
import dev.verbscope.model.wire.Headers;
import dev.verbscope.model.wire.Operation;
import java.util.Locale;

/** Turns headers into an event's summary, fields and structures, under Wireshark's names. */
public final class PacketFields {
    /** Only on a packet that can be marked: 1 or 2 for capable, 3 for congestion experienced. */
    public static final String ECN = "ip.dsfield.ecn";

    private PacketFields() {}

    /** A NAK that fails its request is an error, and any other NAK or a retransmission a warning. */
    public static Severity severity(Headers headers, boolean again) {
        Aeth.Nak nak = headers.nak();
        if (nak != null) {
            return nak.fatal() ? Severity.ERROR : Severity.WARNING;
        }
        return again ? Severity.WARNING : Severity.INFO;
    }

    /** "Send First PSN 100, 1 KiB", "NAK PSN 101: PSN sequence error". */
    public static String summary(Headers headers) {
        Aeth.Nak nak = headers.nak();
        String psn = " PSN " + headers.psn;
        if (nak == Aeth.Nak.RNR) {
            return "RNR NAK" + psn + ": wait " + Quantities.duration(Aeth.rnrNanos(headers.syndrome));
        } else if (nak != null) {
            return "NAK" + psn + ": " + nak.label();
        }
        Operation operation = headers.opcode.operation();
        return switch (operation.family()) {
            case SEND, WRITE, READ_RESPONSE -> operation.label() + psn + ", " + Quantities.bytes(headers.payload);
            case READ -> operation.label() + psn + " for " + Quantities.bytes(unsigned(headers.dmaLength));
            case ATOMIC, OTHER_REQUEST, ACK, ATOMIC_ACK -> operation.label() + psn;
            case NONE ->
                operation == Operation.CNP
                        ? "CNP: slow down"
                        : operation.label() + " " + Quantities.hex(headers.opcode.code()) + psn;
        };
    }

    /** Adds every header's fields, and its bytes as a structure. */
    public static void add(Event.Builder event, Headers headers) {
        var bytes = new byte[headers.opcode.headerBytes()];
        add(event, headers, bytes, 0, headers.encode(bytes, 0));
    }

    /** As {@link #add(Event.Builder, Headers)}, for those headers that lie whole in {@code length} bytes as seen. */
    public static void add(Event.Builder event, Headers headers, byte[] bytes, int offset, int length) {
        int at = 0;
        for (Header header : headers.opcode.headers()) {
            if (at + header.bytes() > length) {
                break;
            }
            fields(event, headers, header);
            if (header != Header.CNP) {
                String layout = "wire." + header.name().toLowerCase(Locale.ROOT);
                event.structure(new Structure(header.label(), layout, Bytes.of(bytes, offset + at, header.bytes())));
            }
            at += header.bytes();
        }
        if (headers.payload >= 0) {
            event.field(Keys.PAYLOAD, Value.bytes(headers.payload));
        }
        if (headers.ecn != Headers.NOT_ECT) {
            event.field(ECN, new Value.Named(headers.ecn == Headers.CONGESTED ? "CE" : "ECT", headers.ecn));
        }
    }

    private static void fields(Event.Builder event, Headers headers, Header header) {
        switch (header) {
            case BTH -> bth(event, headers);
            case RDETH -> event.field("rdeth.eecnxt", Value.number(headers.eeContext));
            case DETH ->
                event.field("deth.q_key", Value.hex(unsigned(headers.qkey)))
                        .field("deth.srcqp", Value.hex(headers.sourceQp));
            case XRCETH -> event.field("xrceth.xrcsrq", Value.hex(headers.xrcSrq));
            case FETH ->
                event.field("feth.sel", Value.number(headers.flushType >> 4 & 3))
                        .field("feth.plt", Value.number(headers.flushType & 15));
            case RETH -> remote(event, headers).field("reth.dmalen", Value.bytes(unsigned(headers.dmaLength)));
            case ATOMICETH ->
                remote(event, headers)
                        .field("atomiceth.swapdt", Value.hex(headers.swapOrAdd))
                        .field("atomiceth.cmpdt", Value.hex(headers.compare));
            case AETH -> {
                event.field(Keys.SYNDROME, Value.hex(headers.syndrome)).field("aeth.msn", Value.number(headers.msn));
                Aeth.Nak nak = headers.nak();
                if (nak != null) {
                    event.field(Keys.NAK, Value.text(nak.name()));
                }
            }
            case ATOMICACKETH -> event.field("atomicacketh.origremdt", Value.hex(headers.original));
            case IMMDT -> event.field("immdt", Value.hex(unsigned(headers.immediate)));
            case IETH -> event.field("ieth", Value.hex(unsigned(headers.invalidateKey)));
            case CNP -> {}
        }
    }

    private static void bth(Event.Builder event, Headers headers) {
        event.field(Keys.OPCODE, new Value.Named(headers.opcode.name(), headers.opcode.code()))
                .field(Keys.PSN, Value.number(headers.psn))
                .field(Keys.DEST_QP, Value.hex(headers.destQp))
                .field("bth.a", Value.flag(headers.ackRequest))
                .field("bth.se", Value.flag(headers.solicited))
                .field("bth.m", Value.flag(headers.migrated))
                .field("bth.padcnt", Value.number(headers.pad()))
                .field("bth.p_key", Value.hex(headers.pkey));
        if (headers.forwardCongestion || headers.backwardCongestion) {
            event.field("bth.fecn", Value.flag(headers.forwardCongestion))
                    .field("bth.becn", Value.flag(headers.backwardCongestion));
        }
    }

    /** Wireshark shows an atomic's address and key under the RETH's names too. */
    private static Event.Builder remote(Event.Builder event, Headers headers) {
        return event.field("reth.va", Value.hex(headers.address))
                .field("reth.r_key", Value.hex(unsigned(headers.rkey)));
    }

    private static long unsigned(int value) {
        return Integer.toUnsignedLong(value);
    }
}
