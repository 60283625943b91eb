package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.World;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.QpAttributes;

/** The way to another side, for datagrams. */
public final class AddressHandle extends Resource {
    public final QpAttributes path;

    public final int pd;

    AddressHandle(Device device, int number, int pd, QpAttributes path) {
        super(device, ObjectKind.AH, number, "");
        this.pd = pd;
        this.path = path;
    }

    @Override
    protected ObjectState describe(World reader, Values.Builder attributes) {
        return super.describe(
                reader, attributes.put("dgid", path.destination().toString()).put("pd", link(reader, pd)));
    }

    @Override
    int[] uses() {
        return new int[] {pd};
    }
}
