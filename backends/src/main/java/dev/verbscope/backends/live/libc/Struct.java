package dev.verbscope.backends.live.libc;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** The members that we use of a C struct on 64-bit Linux. A test checks every one against the headers. */
public final class Struct {
    /** {@code name} is as C spells it, and may hold dots. */
    public record Member(String name, int offset, int size) {}

    private final String name;
    private final int size;
    private final Map<String, Member> members = new LinkedHashMap<>();

    /**
     * @param members words: {@code :N} sets the size of the members after it, {@code @N} moves to an offset, and any
     *     other word is the next member, aligned to its size
     */
    public Struct(String name, int size, String members) {
        this.name = name;
        this.size = size;
        int offset = 0;
        int width = 8;
        for (String word : members.strip().replace('\n', ' ').split(" ", -1)) {
            if (word.startsWith(":")) {
                width = Integer.parseInt(word.substring(1));
            } else if (word.startsWith("@")) {
                offset = Integer.parseInt(word.substring(1));
            } else if (!word.isEmpty()) {
                int alignment = Math.min(width, 8);
                offset = Math.ceilDiv(offset, alignment) * alignment;
                this.members.put(word, new Member(word, offset, width));
                offset += width;
            }
        }
    }

    public String name() {
        return name;
    }

    public int size() {
        return size;
    }

    public Collection<Member> members() {
        return members.values();
    }

    /** A new one, all zero. */
    public Instance allocate(Arena arena) {
        return new Instance(this, arena.allocate(size, 8));
    }

    /** The one at an address. */
    public Instance at(long address) {
        return new Instance(this, Native.memory(address, size));
    }

    private Member member(String wanted) {
        return Objects.requireNonNull(members.get(wanted), wanted);
    }

    /** A struct in memory. Members read as unsigned numbers. */
    public record Instance(Struct type, MemorySegment memory) {
        public long address() {
            return memory.address();
        }

        public long get(String name) {
            Member member = type.member(name);
            return switch (member.size()) {
                case 1 -> Byte.toUnsignedLong(memory.get(JAVA_BYTE, member.offset()));
                case 2 -> Short.toUnsignedLong(memory.get(JAVA_SHORT, member.offset()));
                case 4 -> Integer.toUnsignedLong(memory.get(JAVA_INT, member.offset()));
                default -> memory.get(JAVA_LONG, member.offset());
            };
        }

        public Instance set(String name, long value) {
            Member member = type.member(name);
            switch (member.size()) {
                case 1 -> memory.set(JAVA_BYTE, member.offset(), (byte) value);
                case 2 -> memory.set(JAVA_SHORT, member.offset(), (short) value);
                case 4 -> memory.set(JAVA_INT, member.offset(), (int) value);
                default -> memory.set(JAVA_LONG, member.offset(), value);
            }
            return this;
        }

        /** The memory of one member, such as an array. */
        public MemorySegment bytes(String name) {
            Member member = type.member(name);
            return memory.asSlice(member.offset(), member.size());
        }
    }
}
