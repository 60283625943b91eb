package dev.verbscope.model.wire;

import dev.verbscope.model.wire.Operation.Family;
import dev.verbscope.model.wire.Operation.Position;
import java.util.Arrays;
import java.util.List;

/** One of the 256 values of the BTH's first byte, with all that follows from it. There is one instance of each. */
public final class Opcode {
    private static final Opcode[] TABLE = table();

    /** The congestion notification of RoCEv2. InfiniBand's own is 0x80. */
    public static final Opcode CNP = of(0x81);

    /** The headers after the BTH, in wire order. */
    final Header[] extensions;

    private final int code;
    private final Service service;
    private final Operation operation;
    private final Family family;
    private final int headers;
    private final int headerBytes;
    private final boolean request;
    private final boolean response;
    private final boolean first;
    private final boolean last;

    private Opcode(int code, Service service, Operation operation) {
        this.code = code;
        this.service = service;
        this.operation = operation;
        family = operation.family();
        response = family == Family.READ_RESPONSE || family == Family.ACK || family == Family.ATOMIC_ACK;
        request = !response && family != Family.NONE;
        first = operation.position() == Position.FIRST || operation.position() == Position.ONLY;
        last = operation.position() == Position.LAST || operation.position() == Position.ONLY;
        headers = Header.BTH.bit() | operation.headers | serviceHeaders();
        extensions = new Header[Integer.bitCount(headers) - 1];
        int count = 0;
        int bytes = Header.BTH.bytes();
        for (Header header : Header.values()) {
            if (header != Header.BTH && has(header)) {
                extensions[count++] = header;
                bytes += header.bytes();
            }
        }
        headerBytes = bytes;
    }

    /** Never fails: a code with no meaning has the operation {@link Operation#UNKNOWN}. */
    public static Opcode of(int code) {
        return TABLE[code & 0xff];
    }

    /** The opcode of an operation; {@link #known} is false if the service has no such operation. */
    @SuppressWarnings("EnumOrdinal") // the order of the services is that of the wire
    public static Opcode of(Service service, Operation operation) {
        return of(service.ordinal() << 5 | operation.code);
    }

    public int code() {
        return code;
    }

    public Service service() {
        return service;
    }

    public Operation operation() {
        return operation;
    }

    public Family family() {
        return family;
    }

    public boolean known() {
        return operation != Operation.UNKNOWN;
    }

    /** "RC_SEND_FIRST". */
    public String name() {
        if (!known()) {
            return "OPCODE_0x" + Integer.toHexString(code);
        }
        if (service == Service.CNP) {
            return has(Header.CNP) ? "CNP" : "IB_CNP";
        }
        return service.name() + "_" + operation.name();
    }

    public boolean has(Header header) {
        return (headers & header.bit()) != 0;
    }

    /** In wire order, from the BTH on. */
    public List<Header> headers() {
        return Arrays.stream(Header.values()).filter(this::has).toList();
    }

    /** The length of all its transport headers, the BTH included. */
    public int headerBytes() {
        return headerBytes;
    }

    /** Sent by a requester. A CNP and an unknown opcode are neither request nor response. */
    public boolean request() {
        return request;
    }

    public boolean response() {
        return response;
    }

    /** Whether it begins a message: First or Only. */
    public boolean first() {
        return first;
    }

    /** Whether it ends a message: Last or Only. */
    public boolean last() {
        return last;
    }

    @Override
    public String toString() {
        return name();
    }

    private int serviceHeaders() {
        if (operation == Operation.UNKNOWN) {
            return 0;
        }
        return switch (service) {
            case RD -> Header.RDETH.bit() | (request ? Header.DETH.bit() : 0);
            case UD -> Header.DETH.bit();
            case XRC -> request ? Header.XRCETH.bit() : 0;
            case CNP -> code == 0x81 ? Header.CNP.bit() : 0;
            case RC, UC, RESERVED, VENDOR -> 0;
        };
    }

    private static Opcode[] table() {
        var byCode = new Operation[32];
        Arrays.fill(byCode, Operation.UNKNOWN);
        for (Operation operation : Operation.values()) {
            if (operation.code >= 0) {
                byCode[operation.code] = operation;
            }
        }
        Service[] services = Service.values();
        var table = new Opcode[256];
        for (int code = 0; code < table.length; code++) {
            Service service = services[code >> 5];
            table[code] = new Opcode(code, service, offered(service, byCode[code & 31]));
        }
        return table;
    }

    private static Operation offered(Service service, Operation operation) {
        if (service == Service.CNP) {
            return operation.code == 0 || operation.code == 1 ? Operation.CNP : Operation.UNKNOWN;
        }
        boolean offered = switch (service) {
            case RC, XRC -> operation != Operation.RESYNC;
            case RD -> operation.code <= Operation.RESYNC.code;
            case UC -> operation.code <= Operation.WRITE_ONLY_WITH_IMM.code;
            case UD -> operation == Operation.SEND_ONLY || operation == Operation.SEND_ONLY_WITH_IMM;
            case CNP, RESERVED, VENDOR -> false;
        };
        return offered ? operation : Operation.UNKNOWN;
    }
}
