package dev.verbscope.model.layout;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.layout.Draft.Guard;
import dev.verbscope.model.layout.Draft.Place;
import dev.verbscope.model.layout.Enumeration.Constant;
import dev.verbscope.model.layout.ExpressionParser.Operand;
import dev.verbscope.model.layout.Layout.RingFormat;
import dev.verbscope.model.layout.Layout.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a layout file into a {@link Layout}: once {@link Placer} has named the fields, reads what they mean. */
final class LayoutReader {
    private static final Pattern INDEX = Pattern.compile("\\[\\d+]");

    static final int MAX_SIZE = 1 << 20;
    static final Set<String> KEYS = Set.of(
            "id",
            "title",
            "doc",
            "source",
            "kind",
            "written_by",
            "size",
            "max_size",
            "length",
            "word",
            "log_prefixes",
            "ring",
            "import",
            "enums",
            "groups",
            "fields");

    private final Map<String, Draft> stored = new LinkedHashMap<>();
    private final IdentityHashMap<Draft, Draft> parents = new IdentityHashMap<>();
    private final List<Rule> rules = new ArrayList<>();

    private LayoutReader() {}

    /** The layout, or an {@link InputException} with the file and line of the first mistake. */
    static Layout read(Definitions file) {
        return new LayoutReader().layout(file);
    }

    static Layout.Summary summary(String id, Node root) {
        int size = root.require("size").number(1, MAX_SIZE);
        List<String> prefixes =
                root.items("log_prefixes").stream().map(Node::text).toList();
        return new Layout.Summary(id, size, root.number("max_size", size, MAX_SIZE, size), prefixes);
    }

    private Layout layout(Definitions file) {
        Node root = file.root();
        root.allowOnly(KEYS);
        Layout.Summary summary = summary(file.id(), root);
        root.require("fields");
        List<Draft> drafts = new Placer(summary.maxSize()).place(file);
        index(drafts);
        List<Field> fields = fields(drafts, Expression.ALWAYS);
        var top = new Place(file, 0, 1, false, "", "", -1, List.of());
        Node kind = root.get("kind");
        return new Layout(
                summary,
                root.has("title") ? root.text("title") : file.id(),
                root.text("doc"),
                root.text("source"),
                kind == null ? Layout.Kind.OTHER : kind.choice(Layout.Kind.values(), Layout.Kind::keyword),
                root.has("written_by")
                        && root.require("written_by")
                                .choice(new String[] {"driver", "device"}, String::valueOf)
                                .equals("device"),
                root.has("length") ? expression(root.require("length"), top, true) : null,
                root.has("ring") ? ring(root.require("ring"), summary.size(), top) : null,
                fields,
                rules);
    }

    private void index(List<Draft> siblings) {
        var unconditional = new HashSet<String>();
        for (Draft draft : siblings) {
            if (!draft.isRule() && draft.place().guards().isEmpty() && !unconditional.add(draft.name())) {
                throw draft.entry()
                        .error("there is already a field '" + draft.name()
                                + "'; leave that one out with 'without', or give each a 'when'");
            }
            if (draft.bits() != null) {
                stored.putIfAbsent(draft.name(), draft);
            }
            draft.children().forEach(child -> parents.put(child, draft));
            index(draft.children());
        }
    }

    private RingFormat ring(Node ring, int size, Place top) {
        ring.allowOnly(Set.of("slot", "owner", "first_lap"));
        Node owner = ring.get("owner");
        Field bit = owner == null
                ? null
                : field(owner.placing(() -> new Names(top, false).draft(owner.text())), Expression.ALWAYS);
        return new RingFormat(ring.number("slot", 1, MAX_SIZE, size), bit, ring.number("first_lap", 0, 1, 1));
    }

    private List<Field> fields(List<Draft> drafts, Expression enclosing) {
        record Sorted(Field field, long position) {}
        var fields = new ArrayList<Sorted>();
        for (Draft draft : drafts) {
            if (draft.isRule()) {
                rules.add(rule(draft, enclosing));
            } else {
                Field field = field(draft, enclosing);
                fields.add(new Sorted(field, position(field)));
            }
        }
        fields.sort(Comparator.comparingLong(Sorted::position));
        return fields.stream().map(Sorted::field).toList();
    }

    /** Fields go in memory order, and a derived entry goes with the first of its sources. */
    private static long position(Field field) {
        Bits bits = field.bits();
        if (bits != null) {
            return position(bits);
        }
        Expression formula = field.interpretation().formula();
        if (!field.interpretation().offsets().isEmpty()) {
            return 8L * Collections.min(field.interpretation().offsets());
        }
        if (field.derived() && formula != null) {
            return formula.inputs().stream()
                    .mapToLong(input -> position(input.bits()))
                    .min()
                    .orElse(0);
        }
        return field.children().isEmpty() ? 0 : position(field.children().getFirst());
    }

    private static long position(Bits bits) {
        return 8L * bits.offset() + (bits.bigEndian() ? 8L * bits.wordBytes() - bits.low() - bits.width() : bits.low());
    }

    private Rule rule(Draft draft, Expression enclosing) {
        Node entry = draft.entry();
        boolean hint = entry.has("usual");
        Expression expected = expression(entry.require(hint ? "usual" : "check"), draft.place(), true);
        return new Rule(
                enclosing.and(condition(draft)),
                expected,
                hint ? "" : entry.require("say").text().strip().replace('\n', ' '));
    }

    private Field field(Draft draft, Expression enclosing) {
        Node entry = draft.entry();
        Expression when = condition(draft);
        List<Field> children = fields(draft.children(), enclosing.and(when));
        Node role = entry.get("role");
        return new Field(
                draft.name(),
                draft.bits(),
                entry.text("doc"),
                when,
                interpretation(draft, children),
                role == null ? Role.NONE : role.choice(Role.values(), Role::keyword),
                entry.has("alias") ? draft.place().qualified(entry.text("alias")) : draft.name(),
                children);
    }

    private Interpretation interpretation(Draft draft, List<Field> children) {
        Node entry = draft.entry();
        Bits bits = draft.bits();
        List<Integer> offsets = draft.offsets();
        Node as = entry.get("as");
        Notation plain = entry.has("flags") ? Notation.FLAGS : offsets.isEmpty() ? Notation.PLAIN : Notation.DATA;
        Notation notation = as == null ? plain : as.choice(Notation.values(), Notation::keyword);
        if (notation.ofBytes() && bits != null && bits.low() % 8 == 0 && bits.width() % 8 == 0) {
            offsets = new ArrayList<>();
            for (int bit = bits.width() - 8; bit >= 0; bit -= 8) {
                offsets.add(bits.memoryBit(bit) / 8);
            }
        }
        if (notation.ofBytes() == offsets.isEmpty()) {
            throw entry.error(
                    "'as: " + notation.keyword() + "' is for " + (offsets.isEmpty() ? "whole bytes" : "a number"));
        }
        Enumeration names = notation == Notation.FLAGS && !entry.has("flags") ? bitNames(bits, children) : names(draft);
        Node formula = entry.get(offsets.isEmpty() ? "means" : "length");
        // A group's formula names its members as they name each other.
        Place place = bits == null && offsets.isEmpty() && !children.isEmpty()
                ? draft.place().inside(draft.name())
                : draft.place();
        return new Interpretation(
                entry.has("key") ? beside(draft).qualified(entry.text("key")) : draft.name(),
                notation,
                names,
                entry.text("unit"),
                formula == null ? null : expression(formula, place, true),
                offsets);
    }

    /** A part's key stands beside its whole, not inside it. */
    private Place beside(Draft draft) {
        Draft parent = parents.get(draft);
        return parent != null && parent.bits() != null ? parent.place() : draft.place();
    }

    private static Enumeration bitNames(@Nullable Bits whole, List<Field> parts) {
        var names = new ArrayList<Constant>();
        for (Field part : parts) {
            Bits bits = part.bits();
            if (whole != null && bits != null && bits.width() == 1) {
                names.add(new Constant(bits.low() - whole.low(), part.label().toUpperCase(Locale.ROOT), ""));
            }
        }
        return new Enumeration(names);
    }

    private static Enumeration names(Draft draft) {
        Node table = draft.entry().get(draft.entry().has("flags") ? "flags" : "enum");
        return table == null ? Enumeration.NONE : draft.place().file().enumeration(table);
    }

    private Expression condition(Draft draft) {
        Expression all = Expression.ALWAYS;
        for (Guard guard : draft.place().guards()) {
            all = all.and(expression(guard.text(), guard.place(), false));
        }
        return all;
    }

    private Expression expression(Node text, Place place, boolean mayAdd) {
        return text.placing(() -> ExpressionParser.parse(text.text(), new Names(place, mayAdd)));
    }

    /** Finds a name among its neighbours first, then further and further out. */
    private final class Names implements ExpressionParser.Scope {
        private final Place place;
        /** False in a condition, since a sum depends on its elements' conditions. */
        private final boolean mayAdd;

        Names(Place place, boolean mayAdd) {
            this.place = place;
            this.mayAdd = mayAdd;
        }

        Draft draft(String name) {
            for (String prefix = place.prefix(); ; prefix = outside(prefix)) {
                Draft found = stored.getOrDefault(prefix + name + place.suffix(), stored.get(prefix + name));
                if (found != null) {
                    return found;
                }
                if (prefix.isEmpty()) {
                    throw new InputException(
                            "there is no stored field '" + name + "'" + Words.suggestion(name, stored.keySet()));
                }
            }
        }

        private static String outside(String prefix) {
            return prefix.substring(0, prefix.lastIndexOf('.', prefix.length() - 2) + 1);
        }

        @Override
        public Operand field(String name) {
            return operand(draft(name), Expression.ALWAYS);
        }

        /** The array may be of groups: "sge.length" stands for every "sge[i].length". */
        @Override
        public List<Operand> elements(String array) {
            if (!mayAdd) {
                throw new InputException("sum() cannot be used in a condition");
            }
            var found = new ArrayList<Operand>();
            String wanted = place.prefix() + array;
            for (Draft draft : stored.values()) {
                if (INDEX.matcher(draft.name()).replaceAll("").equals(wanted)) {
                    found.add(operand(draft, present(draft)));
                }
            }
            if (found.isEmpty()) {
                throw new InputException("there is no array '" + array + "'");
            }
            return found;
        }

        private Expression present(Draft draft) {
            Draft parent = parents.get(draft);
            return parent == null ? condition(draft) : present(parent).and(condition(draft));
        }

        private static Operand operand(Draft draft, Expression when) {
            var input = new Expression.Input(draft.name(), Objects.requireNonNull(draft.bits()));
            return new Operand(input, draft.entry().has("enum") ? names(draft) : Enumeration.NONE, when);
        }

        @Override
        public OptionalInt index() {
            return place.index() < 0 ? OptionalInt.empty() : OptionalInt.of(place.index());
        }
    }
}
