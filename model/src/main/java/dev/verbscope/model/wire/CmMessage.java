package dev.verbscope.model.wire;

import static dev.verbscope.model.wire.BigEndian.get16;
import static dev.verbscope.model.wire.BigEndian.get32;
import static dev.verbscope.model.wire.BigEndian.get64;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message of the connection manager. Only a {@link Kind#REQ} has the path's values. */
public final class CmMessage {
    /** The length of any management datagram. */
    public static final int BYTES = 256;

    private static final int MAD_HEADER = 24;
    private static final int CM_CLASS = 7;
    private static final int FIRST_ATTRIBUTE = 0x10;
    /** The kernel's IB_CM_REJ_ names, from 1. */
    private static final List<String> REASONS = List.of(("NO_QP NO_EEC NO_RESOURCES TIMEOUT UNSUPPORTED INVALID_COMM_ID"
                    + " INVALID_COMM_INSTANCE INVALID_SERVICE_ID INVALID_TRANSPORT_TYPE STALE_CONN RDC_NOT_EXIST"
                    + " INVALID_GID INVALID_LID INVALID_SL INVALID_TRAFFIC_CLASS INVALID_HOP_LIMIT INVALID_PACKET_RATE"
                    + " INVALID_ALT_GID INVALID_ALT_LID INVALID_ALT_SL INVALID_ALT_TRAFFIC_CLASS INVALID_ALT_HOP_LIMIT"
                    + " INVALID_ALT_PACKET_RATE PORT_CM_REDIRECT PORT_REDIRECT INVALID_MTU INSUFFICIENT_RESP_RESOURCES"
                    + " CONSUMER_DEFINED INVALID_RNR_RETRY DUPLICATE_LOCAL_COMM_ID INVALID_CLASS_VERSION"
                    + " INVALID_FLOW_LABEL INVALID_ALT_FLOW_LABEL UNDOCUMENTED VENDOR_OPTION_NOT_SUPPORTED")
            .split(" "));

    /** In the order of their attribute ids. */
    public enum Kind {
        REQ("ConnectRequest", 96),
        MRA("MsgRcptAck", 8),
        REJ("ConnectReject", 12),
        REP("ConnectReply", 28),
        RTU("ReadyToUse", 8),
        DREQ("DisconnectRequest", 8),
        DREP("DisconnectReply", 8),
        SIDR_REQ("ServiceIDResReq", 8),
        SIDR_REP("ServiceIDResReqResp", 8),
        LAP("LoadAlternatePath", 8),
        APR("AlternatePathResponse", 8);

        private final String label;
        private final int bytesRead;

        Kind(String label, int bytesRead) {
            this.label = label;
            this.bytesRead = bytesRead;
        }

        /** As Wireshark names it. */
        public String label() {
            return label;
        }
    }

    private final Kind kind;
    private final byte[] body;

    private CmMessage(Kind kind, byte[] body) {
        this.kind = kind;
        this.body = body;
    }

    /** The message in a management datagram; null if it is of another class, or too little of it is here. */
    public static @Nullable CmMessage read(byte[] bytes, int mad, int end) {
        int which = mad + MAD_HEADER > end || bytes[mad + 1] != CM_CLASS ? -1 : attribute(bytes, mad) - FIRST_ATTRIBUTE;
        if (which < 0 || which >= Kind.values().length) {
            return null;
        }
        Kind kind = Kind.values()[which];
        int body = mad + MAD_HEADER;
        return body + kind.bytesRead > end
                ? null
                : new CmMessage(kind, Arrays.copyOfRange(bytes, body, body + kind.bytesRead));
    }

    private static int attribute(byte[] bytes, int mad) {
        return get16(bytes, mad + 16);
    }

    public Kind kind() {
        return kind;
    }

    @SuppressWarnings("EnumOrdinal")
    public int attribute() {
        return FIRST_ATTRIBUTE + kind.ordinal();
    }

    /** The sender's name for the connection. */
    public int localId() {
        return get32(body, 0);
    }

    /** The receiver's name for the connection; not in a REQ. */
    public int remoteId() {
        return get32(body, 4);
    }

    /** The sender's QP, in a REQ or REP. */
    public int qpn() {
        return get32(body, kind == Kind.REQ ? 32 : 12) >>> 8;
    }

    /** The first PSN that the sender's QP expects to receive, in a REQ or REP. */
    public int startingPsn() {
        return get32(body, kind == Kind.REQ ? 44 : 20) >>> 8;
    }

    /** How often the receiver's QP is to retry after an RNR NAK, in a REQ or REP. */
    public int rnrRetry() {
        return kind == Kind.REQ ? body[50] & 7 : body[27] >> 5 & 7;
    }

    public long serviceId() {
        return get64(body, 8);
    }

    public Service service() {
        return switch (body[43] >> 1 & 3) {
            case 1 -> Service.UC;
            case 2 -> Service.RD;
            default -> (body[51] & 7) == 1 ? Service.XRC : Service.RC;
        };
    }

    public int retryCount() {
        return body[47] & 7;
    }

    /** In bytes, or 0 if the code is none of the five. */
    public int pathMtu() {
        int code = body[50] >> 4 & 15;
        return code >= 1 && code <= 5 ? 128 << code : 0;
    }

    public int ackTimeout() {
        return body[95] >> 3 & 31;
    }

    /** Why, in a REJ. */
    public int reason() {
        return get16(body, 10);
    }

    public String reasonName() {
        return reason() >= 1 && reason() <= REASONS.size() ? REASONS.get(reason() - 1) : "UNDOCUMENTED";
    }
}
