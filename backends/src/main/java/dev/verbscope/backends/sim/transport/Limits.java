package dev.verbscope.backends.sim.transport;

import dev.verbscope.model.verbs.QpType;
import java.util.Set;

/**
 * What a device can do.
 *
 * @param firstQpn the number of the first QP made
 * @param readsAndAtomics the most that a QP may have outstanding, or remember
 * @param unacknowledgedPsns how far a requester may run ahead of its oldest unacknowledged PSN
 * @param packetsPerAck after how many packets more than this a long message asks for an ACK
 * @param portMtu the most payload in a datagram
 * @param networkMtu the longest IP packet that the interface takes
 */
public record Limits(
        Set<QpType> types,
        int firstQpn,
        int qps,
        int requests,
        int sges,
        int inlineBytes,
        int completions,
        int regions,
        int windows,
        int addresses,
        int srqRequests,
        int srqSges,
        int pkeys,
        int readsAndAtomics,
        long messageBytes,
        int unacknowledgedPsns,
        int packetsPerAck,
        int portMtu,
        int networkMtu) {}
