package dev.verbscope.model.btf;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.btf.Type.Kind;
import dev.verbscope.model.layout.Layout;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The types of a kernel or of one module. Any method throws {@link InputException} if the data is damaged. */
public final class Btf {
    /** A member's place from the start of the outermost struct. For a bit field, the bytes that it touches. */
    public record Member(int offset, int size) {}

    /** One member of a struct; {@code width} is 0 unless it is a bit field. */
    record Part(String name, int type, long bit, int width) {}

    static final int DEEPEST = 64;

    private static final int READ_WHOLE = 64 << 20;

    private final String file;
    private final @Nullable Btf base;
    private final Sections sections;
    private final ByteBuffer types;
    private final ByteBuffer strings;
    private final int firstId;
    private final int firstString;
    private int[] starts = new int[1024];
    private int count;
    private int pointerSize;

    private Btf(String file, Sections sections, Supplier<Btf> findBase) {
        this.file = file;
        this.sections = sections;
        types = sections.types();
        strings = sections.strings();
        base = sections.needBase() ? findBase.get() : null;
        firstId = base == null ? 1 : base.nextId();
        firstString = base == null ? 0 : base.nextString();
        for (int at = 0; at < types.limit(); count++) {
            starts = count < starts.length ? starts : Arrays.copyOf(starts, 2 * count);
            starts[count] = at;
            at = Math.addExact(at, Kind.length(types.getInt(at + 4), sections.layouts()));
        }
        for (int id = firstId; base != null && id < firstId + count; id++) {
            int name = type(id).name() - firstString;
            if (name >= strings.limit() || (name > 0 && strings.get(name - 1) != 0)) {
                throw notBuiltFor(base);
            }
        }
    }

    private InputException notBuiltFor(Btf kernel) {
        return new InputException(file, "was not built for the kernel that " + kernel.file + " describes");
    }

    /** Reads raw BTF or an ELF file. A module's needs its kernel's, which is looked for as "vmlinux" beside it. */
    public static Btf read(Path file) {
        return read(file, () -> {
            Path beside = file.resolveSibling("vmlinux");
            if (!Files.exists(beside) || beside.equals(file)) {
                throw new InputException(
                        file.toString(),
                        "holds only a module's types, and needs its kernel's: put that kernel's vmlinux beside it,"
                                + " or name it with --btf-base");
            }
            return read(beside);
        });
    }

    /** Reads a module's types on top of its kernel's, which is asked for only if it is needed. */
    public static Btf read(Path file, Supplier<Btf> kernel) {
        return read(file.toString(), contents(file), kernel);
    }

    static Btf read(String name, ByteBuffer data, Supplier<Btf> kernel) {
        return guarded(name, () -> {
            if (!Elf.is(data)) {
                return new Btf(name, Sections.of(name, data), kernel);
            }
            Sections own = Sections.of(
                    name, Elf.section(data, ".BTF").orElseThrow(() -> new InputException(name, "has no .BTF section")));
            return Elf.section(data, ".BTF.base")
                    .map(section ->
                            relocated(name, own, new Btf(name, Sections.of(name, section), kernel), kernel.get()))
                    .orElseGet(() -> new Btf(name, own, kernel));
        });
    }

    private static Btf relocated(String name, Sections own, Btf distilled, Btf kernel) {
        var module = new Btf(name, own, () -> distilled);
        var relocation = new Relocation(module, distilled, kernel);
        if (!relocation.fits()) {
            throw module.notBuiltFor(kernel);
        }
        return new Btf(name, relocation.sections(), () -> kernel);
    }

    private static ByteBuffer contents(Path file) {
        try {
            // sysfs cannot be mapped, and a kernel with its debug information is too large to read.
            if (Files.size(file) <= READ_WHOLE) {
                try (var stream = Files.newInputStream(file)) {
                    return ByteBuffer.wrap(stream.readNBytes(READ_WHOLE));
                }
            }
            try (var channel = FileChannel.open(file)) {
                return channel.map(FileChannel.MapMode.READ_ONLY, 0, Math.min(channel.size(), Integer.MAX_VALUE));
            }
        } catch (IOException e) {
            throw InputException.of(file.toString(), e);
        }
    }

    private static <T> T guarded(String file, Supplier<T> work) {
        try {
            return work.get();
        } catch (IndexOutOfBoundsException | IllegalArgumentException | ArithmeticException e) {
            throw new InputException(file, 0, "the BTF in it is damaged or cut short", e);
        }
    }

    /** A layout with the id "btf.NAME" for a struct, a union or a typedef of one. */
    public Layout layout(String typeName) {
        String name = typeName.strip().replaceFirst("^(struct|union)\\s+", "");
        return guarded(file, () -> new StructLayout(this).of(name, composite(name), file));
    }

    /** The names of this file's own structs and unions, sorted; for a module, not its kernel's. */
    public List<String> structs() {
        return guarded(file, () -> {
            var names = new ArrayList<String>();
            for (int id = firstId; id < firstId + count; id++) {
                if (type(id).kind().composite() && type(id).name() != 0) {
                    names.add(string(type(id).name()));
                }
            }
            return names.stream().distinct().sorted().toList();
        });
    }

    /** Where a member such as "ah_attr.grh.dgid" lies; empty if the struct has none of that name. */
    public Optional<Member> member(String typeName, String path) {
        return guarded(file, () -> {
            var found = new Part("", composite(typeName), 0, 0);
            for (String name : path.split("\\.", -1)) {
                found = found == null ? null : inside(found, name, 0);
            }
            return Optional.ofNullable(found)
                    .map(part -> new Member(
                            (int) (part.bit() / 8),
                            part.width() == 0
                                    ? size(part.type(), 0)
                                    : Math.ceilDiv((int) (part.bit() % 8) + part.width(), 8)));
        });
    }

    private @Nullable Part inside(Part outer, String name, int depth) {
        Type type = type(resolve(outer.type()));
        for (Part part : type.kind().composite() && depth < DEEPEST ? parts(type) : List.<Part>of()) {
            var placed = new Part(part.name(), part.type(), outer.bit() + part.bit(), part.width());
            Part found = part.name().isEmpty()
                    ? inside(placed, name, depth + 1)
                    : part.name().equals(name) ? placed : null;
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    private int composite(String name) {
        int id = find(name, Kind.STRUCT, Kind.UNION, Kind.TYPEDEF);
        if (id == 0) {
            throw new InputException(file, "has no struct or union " + name + Words.suggestion(name, structs()));
        }
        return resolve(id);
    }

    /** The module's own type of a name, else its kernel's, else 0. A typedef counts if it stands for a struct. */
    private int find(String name, Kind... kinds) {
        byte[] wanted = (name + "\0").getBytes(UTF_8);
        for (int index = 0; index < count && !name.isEmpty(); index++) {
            Kind kind = Kind.of(types.getInt(starts[index] + 4));
            boolean sought = kind == kinds[0] || (kinds.length > 1 && (kind == kinds[1] || kind == kinds[2]));
            if (sought
                    && spelled(types.getInt(starts[index]), wanted)
                    && (kind != Kind.TYPEDEF
                            || (resolve(firstId + index) != 0
                                    && type(resolve(firstId + index)).kind().composite()))) {
                return firstId + index;
            }
        }
        return base == null ? 0 : base.find(name, kinds);
    }

    private boolean spelled(int offset, byte[] wanted) {
        if (base != null && offset < firstString) {
            return base.spelled(offset, wanted);
        }
        for (int at = 0; at < wanted.length; at++) {
            if (strings.get(offset - firstString + at) != wanted[at]) {
                return false;
            }
        }
        return true;
    }

    Sections sections() {
        return sections;
    }

    /** The first id and the first string offset that are left for a module on top of this. */
    int nextId() {
        return firstId + count;
    }

    int nextString() {
        return firstString + strings.limit();
    }

    boolean bigEndian() {
        return types.order() == ByteOrder.BIG_ENDIAN;
    }

    Type type(int id) {
        return base != null && id < firstId
                ? base.type(id)
                : new Type(types, starts[Objects.checkIndex(id - firstId, count)]);
    }

    String string(int offset) {
        if (base != null && offset < firstString) {
            return base.string(offset);
        }
        int start = offset - firstString;
        int end = start;
        while (strings.get(end) != 0) {
            end++;
        }
        return UTF_8.decode(strings.slice(start, end - start)).toString();
    }

    /** The type behind any typedefs and qualifiers; 0 for void. */
    int resolve(int id) {
        int target = id;
        for (int depth = 0; target != 0 && type(target).kind().alias(); depth++) {
            target = type(target).sizeOrTarget();
            if (depth > DEEPEST) {
                throw new IllegalArgumentException("a typedef stands for itself");
            }
        }
        return target;
    }

    List<Part> parts(Type composite) {
        var parts = new ArrayList<Part>();
        for (int index = 0; index < composite.parts(); index++) {
            int id = composite.word(index, 1);
            long place = Integer.toUnsignedLong(composite.word(index, 2));
            long bit = composite.flagged() ? place & 0xffffff : place;
            int width = composite.flagged() ? (int) (place >>> 24) : 0;
            Type target = type(resolve(id));
            // Before the flag existed, a bit field had an integer type of its own.
            if (width == 0 && target.kind() == Kind.INT && (target.word(0, 0) & 0xff) != 8 * target.sizeOrTarget()) {
                bit += target.word(0, 0) >>> 16 & 0xff;
                width = target.word(0, 0) & 0xff;
            }
            parts.add(new Part(string(composite.word(index, 0)), id, bit, width));
        }
        return parts;
    }

    int size(int id, int depth) {
        Type type = type(resolve(id));
        if (depth > DEEPEST) {
            throw new IllegalArgumentException("an array holds itself");
        }
        return switch (type.kind()) {
            case ARRAY -> Math.multiplyExact(type.word(0, 2), size(type.word(0, 0), depth + 1));
            case POINTER -> pointerSize();
            default -> type.sizeOrTarget();
        };
    }

    /** BTF does not state it, but a long is as wide. */
    private int pointerSize() {
        for (String name : List.of("long unsigned int", "unsigned long", "long int", "long")) {
            int id = pointerSize == 0 ? find(name, Kind.INT) : 0;
            pointerSize = id == 0 ? pointerSize : type(id).sizeOrTarget();
        }
        pointerSize = pointerSize == 0 ? Long.BYTES : pointerSize;
        return pointerSize;
    }
}
