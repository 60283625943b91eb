package dev.verbscope.backends.sim.irdma;

import dev.verbscope.backends.sim.core.Part;
import dev.verbscope.backends.sim.transport.Device;
import dev.verbscope.backends.sim.transport.FieldBytes;
import dev.verbscope.backends.sim.transport.PhaseRing;
import dev.verbscope.backends.sim.transport.Resource;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import java.util.List;

/** A device's control queue, the completion queue that answers it, and its queue of asynchronous events. */
final class ControlQueue extends Part {
    static final int COMMAND_BYTES = 64;
    private static final int COMMANDS = 2048;
    /** The real queue is sized by the device's objects, and runs to hundreds of thousands of entries. */
    private static final int EVENTS = 256;

    private static final String ANSWER = "irdma.ccqe";
    private static final int ANSWER_BYTES = 32;
    private static final int EVENT_BYTES = 16;

    private final Generation generation;
    private final int device;
    private final ObjectId deviceId;
    private PhaseRing commands = new PhaseRing("CQP", "irdma.cqp", COMMANDS, COMMAND_BYTES);
    private PhaseRing answers = new PhaseRing("CCQ", ANSWER, COMMANDS, ANSWER_BYTES);
    private PhaseRing events;

    ControlQueue(Generation generation, Device device) {
        this.generation = generation;
        this.device = device.handle();
        deviceId = device.id();
        events = new PhaseRing("AEQ", generation.eventLayout, EVENTS, EVENT_BYTES);
    }

    /** That of the device which a resource that is being edited is on. */
    static ControlQueue of(Resource resource) {
        return resource.world.edit(resource.world.read(resource.device, Device.class).extension, ControlQueue.class);
    }

    static FieldBytes command(String layout, String opcode) {
        return new FieldBytes("irdma.cqp." + layout, COMMAND_BYTES).set("opcode", opcode);
    }

    /** Posts a command about a resource. The device carries it out at once, and answers. */
    void run(Resource about, FieldBytes command, String opcode, String detail) {
        commands.add(command.set("wqevalid", commands.phase()).bytes());
        if (world.count(EventKind.COMMAND, Severity.INFO)) {
            world.emit(commands.locate(world.event(about.id(), "Control command " + opcode + detail), deviceId)
                    .field("command", Value.text(opcode))
                    .structure(command.structure("Command")));
        }
        world.follow();
        commands.take();
        FieldBytes answer = new FieldBytes(ANSWER, ANSWER_BYTES)
                .set("qpctx", Addresses.CONTROL_QUEUE)
                .set("wqeidx", commands.latest())
                .set("valid", answers.phase());
        answers.add(answer.bytes());
        if (world.count(EventKind.COMMAND, Severity.INFO)) {
            world.emit(answers.locate(world.event(about.id(), "The device has done " + opcode), deviceId)
                    .structure(answer.structure("Control completion")));
        }
        world.follow();
        answers.take();
    }

    /**
     * The device reports something about a QP or a CQ, and the driver takes the report.
     *
     * @param index the quantum of the request at fault
     */
    void report(Resource about, String code, Failure.Source source, int index, HardwareState state, Severity severity) {
        long pointer = source == Failure.Source.CQ ? Addresses.ofCq(about.number) >>> 1 : Addresses.ofQp(about.number);
        var event = new FieldBytes(generation.eventLayout, EVENT_BYTES).set("valid", events.phase());
        String ending = generation == Generation.GEN3 ? "_gen_3" : "";
        event.set("aecode" + ending, code)
                .set("aesrc" + ending, source.name())
                .set("wqdescidx" + ending, index)
                .set("iwstate" + ending, state.code());
        if (generation == Generation.GEN3) {
            event.set("cmpl_ctxt", pointer >>> 6).set("qpcqid_gen_3", about.number);
        } else {
            event.set("compctx", pointer).set("qpcqid_low", about.number).set("qpcqid_hi", about.number >>> 18);
        }
        events.add(event.bytes());
        if (world.count(EventKind.NOTE, severity)) {
            world.emit(events.locate(world.event(about.id(), "The device reports the event " + code), deviceId)
                    .field("aecode", new Value.Named(code, event.get("aecode" + ending)))
                    .field(
                            Keys.MODEL,
                            Value.text(
                                    "Which event a device raises for which fault is not published; what the driver makes of each is."))
                    .structure(event.structure("AEQE")));
        }
        world.follow();
        events.take();
    }

    List<Ring> rings() {
        return List.of(commands.describe(), answers.describe(), events.describe());
    }

    @Override
    public int[] shownBy() {
        return new int[] {device};
    }

    @Override
    protected void unshare() {
        commands = commands.copy();
        answers = answers.copy();
        events = events.copy();
    }

    @Override
    protected long freeze() {
        return commands.freeze() + answers.freeze() + events.freeze();
    }
}
