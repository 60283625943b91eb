package dev.verbscope.app.workbench.dock;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javafx.geometry.Side;
import org.jspecify.annotations.Nullable;

/**
 * Where each view stands. {@code toString} spells it as {@link #parse} reads it, with the view in front starred:
 * {@code row(20:[devices] 80:column(60:[sequence] 40:[events* findings]))}.
 */
public sealed interface Arrangement {

    /** Views that share one place, as tabs. */
    record Group(List<String> views, String front) implements Arrangement {
        public Group {
            views = List.copyOf(views);
            front = views.contains(front) ? front : views.isEmpty() ? "" : views.getFirst();
        }

        @Override
        public String toString() {
            return views.stream()
                    .map(view -> view.equals(front) && views.size() > 1 ? view + "*" : view)
                    .collect(Collectors.joining(" ", "[", "]"));
        }
    }

    /** Parts side by side in a row, or one above another in a column. */
    record Split(boolean row, List<Part> parts) implements Arrangement {
        @Override
        public String toString() {
            return parts.stream()
                    .map(part -> part.share() + ":" + part.content())
                    .collect(Collectors.joining(" ", row ? "row(" : "column(", ")"));
        }
    }

    /** Shares count against their sum. */
    record Part(int share, Arrangement content) {}

    /** Reads an arrangement, or throws {@link IllegalArgumentException}. */
    static Arrangement parse(String text) {
        return new ArrangementReader(text).whole();
    }

    default boolean isEmpty() {
        return this instanceof Group group && group.views().isEmpty();
    }

    /** In reading order. */
    default List<Group> groups() {
        return switch (this) {
            case Group group -> List.of(group);
            case Split split ->
                split.parts().stream()
                        .flatMap(part -> part.content().groups().stream())
                        .toList();
        };
    }

    default Optional<Group> groupOf(String view) {
        return groups().stream().filter(group -> group.views().contains(view)).findFirst();
    }

    /** The group with the most room, where the user's eyes are likeliest to be. */
    default Group largest() {
        return groups().stream().max(Comparator.comparingDouble(this::shareOf)).orElseThrow();
    }

    private double shareOf(Group group) {
        return switch (this) {
            case Group own -> own.equals(group) ? 1 : 0;
            case Split split ->
                split.parts().stream()
                                .mapToDouble(
                                        part -> part.share() * part.content().shareOf(group))
                                .sum()
                        / split.parts().stream().mapToInt(Part::share).sum();
        };
    }

    /** With only the wanted views. The room of a group that is left empty goes to its neighbours. */
    default Arrangement keeping(Predicate<String> wanted) {
        return mapGroups(
                group -> new Group(group.views().stream().filter(wanted).toList(), group.front()));
    }

    /**
     * With a view, which may be new, in front in the group of {@code anchor} or in a new group at one side of it.
     *
     * @param side null for the group itself
     * @param before the view whose tab it goes before; any other text puts it last
     */
    default Arrangement moving(String view, String anchor, @Nullable Side side, String before) {
        if (groupOf(anchor).isEmpty()) {
            return isEmpty() ? new Group(List.of(view), view) : this;
        }
        return mapGroups(group -> {
            var others = new ArrayList<>(group.views());
            int at = others.indexOf(before);
            int was = others.indexOf(view);
            others.remove(view);
            var rest = new Group(others, group.front());
            if (!group.views().contains(anchor)) {
                return rest;
            } else if (side == null) {
                others.add(at < 0 ? others.size() : was >= 0 && was < at ? at - 1 : at, view);
                return new Group(others, view);
            }
            List<Part> parts = List.of(new Part(50, rest), new Part(50, new Group(List.of(view), view)));
            return joined(side.isVertical(), side == Side.LEFT || side == Side.TOP ? parts.reversed() : parts);
        });
    }

    private Arrangement mapGroups(Function<Group, Arrangement> change) {
        return switch (this) {
            case Group group -> change.apply(group);
            case Split split ->
                joined(
                        split.row(),
                        split.parts().stream()
                                .map(part ->
                                        new Part(part.share(), part.content().mapGroups(change)))
                                .toList());
        };
    }

    private static Arrangement joined(boolean row, List<Part> parts) {
        List<Part> left =
                parts.stream().filter(part -> !part.content().isEmpty()).toList();
        return left.isEmpty()
                ? new Group(List.of(), "")
                : left.size() == 1 ? left.getFirst().content() : new Split(row, left);
    }
}
