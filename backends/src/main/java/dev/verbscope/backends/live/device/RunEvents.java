package dev.verbscope.backends.live.device;

import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.verbs.AsyncEventType;
import dev.verbscope.model.verbs.Coded;
import dev.verbscope.model.verbs.Completion;
import dev.verbscope.model.verbs.Errno;
import dev.verbscope.model.verbs.ReceiveRequest;
import dev.verbscope.model.verbs.SendRequest;
import dev.verbscope.model.verbs.Sge;
import dev.verbscope.model.verbs.VerbsException;
import dev.verbscope.model.verbs.WcStatus;

/** The events for work requests and their completions. */
final class RunEvents {
    private RunEvents() {}

    static Event.Builder posted(SendRequest request) {
        long length = Sge.total(request.sges());
        return Event.of(
                        EventKind.POST,
                        "Posted " + request.opcode() + " of " + Quantities.bytes(length) + ", wr_id "
                                + Long.toUnsignedString(request.id()))
                .field(Keys.WR_ID, Value.number(request.id()))
                .field(Keys.WR_OPCODE, named(request.opcode()))
                .field(Keys.LENGTH, Value.bytes(length));
    }

    static Event.Builder posted(ReceiveRequest request) {
        long length = Sge.total(request.sges());
        return Event.of(
                        EventKind.POST,
                        "Posted a receive of " + Quantities.bytes(length) + ", wr_id "
                                + Long.toUnsignedString(request.id()))
                .field(Keys.WR_ID, Value.number(request.id()))
                .field(Keys.LENGTH, Value.bytes(length));
    }

    static Event.Builder refused(VerbsException refusal) {
        return Event.of(EventKind.REFUSED, refusal.reason() + " (" + Errno.spell(refusal.errno()) + ")")
                .severity(Severity.ERROR)
                .field(Keys.ERRNO, new Value.Named(Errno.spell(refusal.errno()), refusal.errno()))
                .field(Keys.REASON, Value.text(refusal.reason()));
    }

    static Event.Builder completed(Completion completion) {
        WcStatus status = completion.status();
        String id = "Request " + Long.toUnsignedString(completion.id());
        Event.Builder event = Event.of(
                        EventKind.COMPLETION,
                        status == WcStatus.SUCCESS
                                ? id + " completed: " + completion.opcode()
                                : id + " failed with " + status + ": " + status.meaning())
                .field(Keys.WR_ID, Value.number(completion.id()))
                .field(Keys.WC_STATUS, named(status));
        if (status != WcStatus.SUCCESS) {
            return event.severity(status == WcStatus.WR_FLUSH_ERR ? Severity.WARNING : Severity.ERROR)
                    .field(Keys.WC_VENDOR_ERR, Value.hex(Integer.toUnsignedLong(completion.vendorError())));
        }
        return event.field(Keys.WC_OPCODE, named(completion.opcode()))
                .field(Keys.WC_BYTE_LEN, Value.bytes(Integer.toUnsignedLong(completion.byteLength())));
    }

    static Event.Builder raised(AsyncEventType type) {
        return Event.of(EventKind.ASYNC_EVENT, "The device raised " + type)
                .severity(type.isError() ? Severity.ERROR : Severity.NOTICE)
                .field(Keys.ASYNC_EVENT, Value.text(type.name()));
    }

    private static Value named(Coded constant) {
        return new Value.Named(constant.name(), constant.code());
    }
}
