package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.Quirk;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.Access;
import dev.verbscope.model.verbs.Flag;
import dev.verbscope.model.verbs.SendRequest;
import dev.verbscope.model.verbs.Verbs;
import org.jspecify.annotations.Nullable;

/** A type 2 memory window: bound by a request on a QP, and usable through that QP alone. */
public final class Window extends Resource {
    private static final int BINDABLE = Flag.mask(Access.values());
    private static final int WRITING = Flag.mask(Access.REMOTE_WRITE, Access.REMOTE_ATOMIC);

    final int firstKey;
    int key;
    int region = Verbs.NONE;
    long address;
    long length;

    private final int pd;
    private int qp = Verbs.NONE;
    private int access;

    Window(Device device, int index, String name, int pd) {
        super(device, ObjectKind.MW, index, name);
        this.pd = pd;
        firstKey = key(device, index);
        key = firstKey;
    }

    static boolean isWindowKey(int key) {
        return key >>> 8 >= Device.FIRST_WINDOW;
    }

    /** Why a key, as {@link Device#window} found it, does not give a QP some rights; or null if it does. */
    static @Nullable String refusal(@Nullable Window window, int key, Qp user, int rights) {
        if (window == null || window.key != key) {
            return Denial.KEY.to(user, "no window has the key " + hex(key).display());
        } else if (window.qp != user.handle()) {
            return Denial.KEY.to(
                    user,
                    window.title() + (window.qp == Verbs.NONE ? " is not bound" : " is bound through another QP"));
        } else if ((window.access & rights) != rights) {
            return Denial.RIGHTS.to(user, window.title() + " was bound without " + Flag.spell(Access.class, rights));
        }
        return null;
    }

    /** Invalidates the window with a key; returns why not, or null. */
    static @Nullable String invalidate(Qp by, int key) {
        Window found = by.device().window(by.world, key);
        if (!isWindowKey(key)) {
            return "only a window's key can be invalidated";
        } else if (found == null || found.key != key) {
            return "no window has the key " + hex(key).display();
        }
        Window window = by.world.edit(found.handle(), Window.class);
        window.unbind();
        window.changed("invalidated");
        return null;
    }

    /** What is added to the addresses that come through it. */
    long base() {
        return Access.ZERO_BASED.in(access) ? address : 0;
    }

    /** Binds it; returns why not, or null. */
    @Nullable
    String bind(Qp through, SendRequest.Bind bind) {
        Region target = world.read(bind.region(), Region.class);
        boolean zeroBased = Access.ZERO_BASED.in(bind.access());
        if (qp != Verbs.NONE) {
            return title() + " is already bound";
        } else if (key != firstKey && driver.has(Quirk.SECOND_BIND_FAILS)) {
            world.blame(Quirk.SECOND_BIND_FAILS);
            return "the request names " + title() + " by a key that it no longer has";
        } else if (bind.length() == 0 || (bind.access() & ~BINDABLE) != 0) {
            return "a window needs a length, and rights that exist";
        }
        int needed = Access.MW_BIND.bit() | ((bind.access() & WRITING) != 0 ? Access.LOCAL_WRITE.bit() : 0);
        String refusal = Region.refusal(target.gone() ? null : target, target.key, through, needed);
        if (refusal != null) {
            return refusal;
        } else if ((zeroBased && driver.has(Quirk.WINDOW_BOUNDS_UNCHECKED))
                ? bind.length() > target.length
                : !target.holds(bind.address(), bind.length())) {
            return target.outside(through, bind.address(), bind.length());
        }
        key = (key & ~0xff) | (bind.key() & 0xff);
        qp = through.handle();
        region = bind.region();
        address = bind.address();
        length = bind.length();
        access = bind.access();
        through.users++;
        world.edit(region, Region.class).users++;
        changed("bound to " + Quantities.bytes(length) + " of " + target.name());
        return null;
    }

    void unbind() {
        if (qp != Verbs.NONE) {
            world.edit(qp, Qp.class).users--;
            world.edit(region, Region.class).users--;
        }
        qp = Verbs.NONE;
        region = Verbs.NONE;
        address = 0;
        length = 0;
        access = 0;
    }

    @Override
    protected ObjectState describe(World reader, Values.Builder attributes) {
        attributes
                .put(Keys.STATE, qp == Verbs.NONE ? "FREE" : "VALID")
                .put("rkey", hex(key))
                .put("pd", link(reader, pd));
        if (qp != Verbs.NONE) {
            attributes
                    .put(Keys.ADDRESS, Value.hex(address))
                    .put(Keys.LENGTH, Value.bytes(length))
                    .put("access", access(access))
                    .put("mr", link(reader, region))
                    .put("qp", link(reader, qp));
        }
        return super.describe(reader, attributes);
    }

    @Override
    int[] uses() {
        return new int[] {pd};
    }

    private void changed(String how) {
        if (world.count(EventKind.MODIFY, Severity.INFO)) {
            world.emit(world.event(id(), "Window " + name() + " " + how).field("rkey", hex(key)));
        }
    }
}
