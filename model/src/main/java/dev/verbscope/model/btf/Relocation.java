package dev.verbscope.model.btf;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;

/**
 * Puts a module that was built outside the kernel's tree on top of a kernel. Such a module's types rest on a distilled
 * base, which has only the names and sizes of the kernel's types that they use.
 */
final class Relocation {
    private final Btf module;
    private final Btf distilled;
    private final Btf kernel;
    /** For each distilled type, the kernel's; 0 where it has none. */
    private final int[] ids;

    Relocation(Btf module, Btf distilled, Btf kernel) {
        this.module = module;
        this.distilled = distilled;
        this.kernel = kernel;
        ids = new int[distilled.nextId()];
        var byName = new HashMap<String, List<Integer>>();
        for (int id = 1; id < ids.length; id++) {
            byName.computeIfAbsent(distilled.string(distilled.type(id).name()), _ -> new ArrayList<>())
                    .add(id);
        }
        for (int id = 1; id < kernel.nextId(); id++) {
            Type theirs = kernel.type(id);
            for (int ours : byName.getOrDefault(kernel.string(theirs.name()), List.of())) {
                if (alike(distilled.type(ours), theirs) && !sizeAgrees(ours)) {
                    ids[ours] = id;
                }
            }
        }
    }

    private static boolean alike(Type ours, Type theirs) {
        return ours.kind() == theirs.kind()
                || (ours.kind().enumerated() && theirs.kind().enumerated())
                || (ours.kind() == Type.Kind.FORWARD && theirs.kind().composite());
    }

    private boolean sizeAgrees(int id) {
        return ids[id] != 0
                && kernel.type(ids[id]).sizeOrTarget() == distilled.type(id).sizeOrTarget();
    }

    /** Whether the kernel has every type, and those that lie within the module's structs at the same size. */
    boolean fits() {
        for (int id = ids.length; id < module.nextId(); id++) {
            Type type = module.type(id);
            for (int part = 0; type.kind().composite() && part < type.parts(); part++) {
                int member = module.resolve(type.word(part, 1));
                for (int depth = 0; module.type(member).kind() == Type.Kind.ARRAY && depth < Btf.DEEPEST; depth++) {
                    member = module.resolve(module.type(member).word(0, 0));
                }
                if (member < ids.length && !sizeAgrees(member)) {
                    return false;
                }
            }
        }
        return Arrays.stream(ids).skip(1).allMatch(id -> id != 0);
    }

    /** The module's sections as they would be had it been built with that kernel. */
    Sections sections() {
        Sections own = module.sections();
        ByteBuffer shared = distilled.sections().strings();
        var types = ByteBuffer.allocate(own.types().limit())
                .order(own.types().order())
                .put(own.types().duplicate())
                .flip();
        for (int id = ids.length; id < module.nextId(); id++) {
            module.type(id)
                    .renumber(
                            types,
                            old -> old < ids.length ? ids[old] : old - ids.length + kernel.nextId(),
                            old -> old == 0 ? 0 : old - 1 + kernel.nextString());
        }
        var strings = ByteBuffer.allocate(shared.limit() - 1 + own.strings().limit())
                .put(shared.slice(1, shared.limit() - 1))
                .put(own.strings().duplicate())
                .flip();
        return new Sections(types, strings, own.layouts());
    }
}
