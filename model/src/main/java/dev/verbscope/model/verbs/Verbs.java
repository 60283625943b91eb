package dev.verbscope.model.verbs;

import java.util.List;
import java.util.Optional;

/**
 * One opened device, simulated or real. Objects are known by handles, which are unique within the device across all
 * kinds of object. Every call that fails throws {@link VerbsException}, and none waits.
 */
public interface Verbs {
    /** In place of a handle. */
    int NONE = -1;
    /** The length of the repeating pattern that {@link #fill} writes. */
    int PATTERN = 251;

    /** A memory region or window. */
    record Keyed(int handle, int localKey, int remoteKey) {}

    /** A CQ or SRQ, with the sizes that were granted. */
    record Queue(int handle, int entries, int sges) {}

    /** What to make; {@code srq} is an SRQ's handle, or {@link #NONE} */
    record QpRequest(int pd, QpType type, int sendCq, int receiveCq, int srq, QpCapacity capacity, boolean signalAll) {}

    record QueuePair(int handle, int number, QpCapacity capacity) {}

    /** An event, with the handle of the QP, CQ or SRQ that it is about, or {@link #NONE} */
    record AsyncEvent(AsyncEventType type, int handle) {}

    /** Where peers reach this device. */
    Gid gid();

    /** The index of {@link #gid} in the port's table. */
    int gidIndex();

    /** Makes zeroed memory, at the wanted address if it can, and else at one with the same offset in its page. */
    long allocate(long wantedAddress, int length);

    void write(long address, byte[] data);

    byte[] read(long address, int length);

    /** Sets byte i of a range to {@code (first + i) % PATTERN}. */
    default void fill(long address, int length, int first) {
        byte[] data = new byte[length];
        for (int i = 0; i < length; i++) {
            data[i] = (byte) ((first + (long) i) % PATTERN);
        }
        write(address, data);
    }

    int allocatePd();

    /** The name is what the user calls it; a real device has no use for that */
    Keyed registerMemory(int pd, long address, int length, int access, String name);

    /** An unbound type 2 window. */
    Keyed allocateWindow(int pd, String name);

    /** A CQ whose notifications arrive through {@link #nextEvent}. */
    Queue createCq(int entries, int vector, String name);

    Queue createSrq(int pd, int requests, int sges);

    QueuePair createQp(QpRequest request, String name);

    /** An address handle, from the destination and the other members that {@link QpAttribute#AV} sets. */
    int createAddress(int pd, QpAttributes path);

    /** Destroys an object of any kind. */
    void destroy(int handle);

    /** The mask has {@link QpAttribute} bits. */
    void modifyQp(int qp, QpAttributes attributes, int mask);

    QpAttributes queryQp(int qp);

    default QpState queryState(int qp) {
        return queryQp(qp).state();
    }

    void armSrq(int srq, int limit);

    int srqLimit(int srq);

    /** Posts a linked list in one call. */
    void postSend(int qp, List<SendRequest> requests);

    void postReceive(int qp, List<ReceiveRequest> requests);

    void postSrqReceive(int srq, List<ReceiveRequest> requests);

    List<Completion> poll(int cq, int most);

    void requestNotification(int cq, boolean solicitedOnly);

    /** Takes the oldest asynchronous event, or failing that the oldest notification. */
    Optional<AsyncEvent> nextEvent();
}
