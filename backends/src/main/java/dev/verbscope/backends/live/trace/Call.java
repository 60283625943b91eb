package dev.verbscope.backends.live.trace;

import dev.verbscope.backends.capture.inventory.Resource;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpState;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A traced modify call.
 *
 * @param nanos when it returned, on the kernel's monotonic clock
 * @param deviceIndex tells the device from an earlier one of the same name
 * @param identity the QP's number, type and port
 * @param from the state that the driver checked the call against, or null if it never did
 * @param caller the calling thread's pid and command
 */
record Call(
        long nanos,
        String device,
        long deviceIndex,
        Values identity,
        @Nullable QpState from,
        QpAttributes given,
        int mask,
        int errno,
        Values caller) {
    Call checkedFrom(@Nullable QpState state) {
        return new Call(nanos, device, deviceIndex, identity, state, given, mask, errno, caller);
    }

    Call returned(long atNanos, int result) {
        return new Call(atNanos, device, deviceIndex, identity, from, given, mask, result, caller);
    }

    ObjectId qp(ObjectId host) {
        return Objects.requireNonNull(Resource.QP.id(host.child(ObjectKind.DEVICE, device), identity));
    }
}
