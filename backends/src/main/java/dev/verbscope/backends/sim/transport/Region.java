package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.Pages;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.Access;
import dev.verbscope.model.verbs.Flag;
import org.jspecify.annotations.Nullable;

/** A memory region. Its local and remote keys are the same. */
public final class Region extends Resource {
    final int key;
    final int pd;
    final long address;
    final int length;
    final int access;

    private final int area;

    Region(Device device, int index, String name, int pd, Area area, long address, int length, int access) {
        super(device, ObjectKind.MR, index, name);
        this.key = key(device, index);
        this.pd = pd;
        this.area = area.handle();
        this.address = address;
        this.length = length;
        this.access = access;
    }

    /** Why a key, as {@link Device#region} found it, does not give a QP some rights; or null if it does. */
    static @Nullable String refusal(@Nullable Region region, int key, Qp user, int rights) {
        if (region == null || region.key != key) {
            return Denial.KEY.to(user, "no region has the key " + hex(key).display());
        } else if (region.pd != user.pd) {
            return Denial.DOMAIN.to(user, region.title() + " is in another protection domain");
        } else if ((region.access & rights) != rights) {
            return Denial.RIGHTS.to(
                    user, region.title() + " was registered without " + Flag.spell(Access.class, rights));
        }
        return null;
    }

    /** Why a QP may not reach some bytes by a key; or null if it may. */
    static @Nullable String refusal(int key, Qp user, int rights, long at, long count) {
        Region region = user.device().region(user.world, key);
        String refusal = refusal(region, key, user, rights);
        return region == null || refusal != null || region.holds(at, count) ? refusal : region.outside(user, at, count);
    }

    /** Stores a packet's payload for a peer, or else loads it; returns why that is refused, or null. */
    public static @Nullable String accessRemotely(Qp qp, int key, long address, Packet packet, boolean write) {
        int rights = (write ? Access.REMOTE_WRITE : Access.REMOTE_READ).bit();
        Region region = qp.region(key, rights);
        if (region == null || !region.holds(address, packet.payload)) {
            return refusal(key, qp, rights, address, packet.payload);
        } else if (write) {
            region.write(qp.world, address, packet.data, packet.offset, packet.payload);
        } else {
            region.load(qp.world, address, packet, 0, packet.payload);
        }
        return null;
    }

    boolean holds(long at, long count) {
        return at >= address && count <= length && at - address <= length - count;
    }

    String outside(Qp user, long at, long count) {
        return Denial.BOUNDS.to(
                user,
                Words.count(count, "byte") + " at offset " + (at - address) + " do not lie within the "
                        + Words.count(length, "byte") + " of " + title());
    }

    void read(World world, long at, byte[] into, int offset, int count) {
        Area memory = world.read(area, Area.class);
        memory.pages.read((int) (at - memory.address), into, offset, count);
    }

    /** Makes some bytes a part of a packet's payload, whose parts come in order. */
    void load(World world, long at, Packet packet, int place, int count) {
        Area memory = world.read(area, Area.class);
        int offset = (int) (at - memory.address);
        byte[] page = count == packet.payload ? memory.pages.fixed(offset, count) : null;
        if (page != null) {
            packet.data = page;
            packet.offset = Pages.inPage(offset);
            return;
        } else if (place == 0) {
            packet.makeRoom();
        }
        memory.pages.read(offset, packet.data, place, count);
    }

    void write(World world, long at, byte[] from, int offset, int count) {
        Area memory = world.edit(area, Area.class);
        memory.pages.write((int) (at - memory.address), from, offset, count);
        written(world, at, count);
    }

    void written(World world, long at, int count) {
        if (world.count(EventKind.MEMORY_WRITE, Severity.INFO)) {
            world.emit(world.event(
                            id(), Quantities.bytes(count) + " written to " + name() + " at offset " + (at - address))
                    .field(Keys.ADDRESS, Value.hex(at))
                    .field(Keys.LENGTH, Value.bytes(count)));
        }
    }

    @Override
    protected ObjectState describe(World reader, Values.Builder attributes) {
        attributes
                .put(Keys.ADDRESS, Value.hex(address))
                .put(Keys.LENGTH, Value.bytes(length))
                .put("lkey", hex(key))
                .put("rkey", hex(key))
                .put("access", access(access))
                .put("pd", link(reader, pd));
        Area memory = reader.read(area, Area.class);
        Bytes all = memory.pages.bytes();
        return super.describe(reader, attributes)
                .withMemory(all.length() == length ? all : all.slice((int) (address - memory.address), length));
    }

    @Override
    int[] uses() {
        return new int[] {pd};
    }
}
