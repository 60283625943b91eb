package dev.verbscope.backends.sim.efa;

import dev.verbscope.backends.sim.core.Part;
import dev.verbscope.backends.sim.core.Table;
import dev.verbscope.backends.sim.transport.Device;
import dev.verbscope.backends.sim.transport.FieldBytes;
import dev.verbscope.backends.sim.transport.PhaseRing;
import dev.verbscope.backends.sim.transport.Resource;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.List;

/** A device's admin queue and the queue of its responses, and the address handles that commands have made. */
final class AdminQueue extends Part {
    static final int SLOT_BYTES = 64;
    /** What a completion says of a sender that this end has no handle for. */
    static final int NO_ADDRESS = 0xffff;

    private static final int DEPTH = 32;
    private static final int COMMAND_ID_MASK = 0xfff;
    private static final String PLAIN_RESPONSE = "efa.admin.resp";

    private final int device;
    private final ObjectId deviceId;
    private PhaseRing commands = new PhaseRing("AQ", "efa.admin.cmd", DEPTH, SLOT_BYTES);
    private PhaseRing responses = new PhaseRing("ACQ", PLAIN_RESPONSE, DEPTH, SLOT_BYTES);
    /** By the side that each leads to. */
    private Table<Integer> addresses = new Table<>();

    AdminQueue(Device device) {
        this.device = device.handle();
        deviceId = device.id();
    }

    /** That of the device which a resource that is being edited is on. */
    static AdminQueue of(Resource resource) {
        return resource.world.edit(resource.world.read(resource.device, Device.class).extension, AdminQueue.class);
    }

    static FieldBytes entry(String layout) {
        return new FieldBytes("efa.admin." + layout, SLOT_BYTES);
    }

    static FieldBytes plainResponse() {
        return new FieldBytes(PLAIN_RESPONSE, SLOT_BYTES);
    }

    void addAddress(int side, int number) {
        addresses.set(side, number);
    }

    int addressOf(int side) {
        Integer number = addresses.get(side);
        return number == null ? NO_ADDRESS : number;
    }

    void run(ObjectId about, String opcode, String detail, FieldBytes command, FieldBytes response) {
        run(about, opcode, detail, command, response, Values.NONE);
    }

    /** Posts a command, and at once the device's response, whose event shows some values beside the bytes. */
    void run(ObjectId about, String opcode, String detail, FieldBytes command, FieldBytes response, Values shown) {
        // The id is the count of commands, above the slot that the driver waits in; one at a time, that is 0.
        long id = commands.produced() * DEPTH & COMMAND_ID_MASK;
        String header = command.layout().fields().getFirst().name();
        command.set(header + ".command_id", id)
                .set(header + ".opcode", opcode)
                .set(header + ".flags.phase", commands.phase());
        commands.add(command.bytes(), command.layout().id());
        if (world.count(EventKind.COMMAND, Severity.INFO)) {
            world.emit(commands.locate(world.event(about, "Admin command " + opcode + detail), deviceId)
                    .field("command", Value.text(opcode))
                    .structure(command.structure("Command")));
        }
        world.follow();
        commands.take();
        response.set("acq_common_desc.command.command_id", id)
                .set("acq_common_desc.flags.phase", responses.phase())
                .set("acq_common_desc.sq_head_indx", commands.produced());
        responses.add(response.bytes(), response.layout().id());
        boolean refused = response.get("acq_common_desc.status") != 0;
        if (world.count(EventKind.COMMAND, refused ? Severity.ERROR : Severity.INFO)) {
            world.emit(responses
                    .locate(
                            world.event(about, "The device " + (refused ? "refuses " : "answers ") + opcode + detail),
                            deviceId)
                    .fields(shown)
                    .structure(response.structure("Response")));
        }
        world.follow();
        responses.take();
    }

    /** Each command gets its response at once, so this counts both. */
    long commands() {
        return commands.produced();
    }

    List<Ring> rings() {
        return List.of(commands.describe(), responses.describe());
    }

    @Override
    public int[] shownBy() {
        return new int[] {device};
    }

    @Override
    protected void unshare() {
        commands = commands.copy();
        responses = responses.copy();
        addresses = addresses.copy();
    }

    @Override
    protected long freeze() {
        return commands.freeze() + responses.freeze();
    }
}
