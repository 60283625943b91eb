package dev.verbscope.backends.capture.dump;

import dev.verbscope.backends.capture.dump.Dump.Owner;
import dev.verbscope.backends.capture.dump.RawResources.Piece;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.ring.DumpedRings;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.Structure;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says what each block of bytes is: by the user's word, else by the text's, else by a guess that is marked as one. */
final class Identifier {
    private static final Pattern RDMA_COMMAND = Pattern.compile(
            "\\brdma\\b.{0,60}?\\bres\\w*\\s.{0,40}?\\b(qp|cq|mr|srq)\\b(?:.{0,80}\\b(?:lqpn|cqn|mrn|srqn) (\\d{1,9})(?![\\d,-]))?");
    private static final Pattern DEVICE = Pattern.compile("\"ifname\"\\s*:\\s*\"([^\"]{1,64})\"(?!.*\"ifname\")");
    private static final Pattern NUMBER = Pattern.compile("\"(lqp|cq|mr|srq)n\"\\s*:\\s*(\\d{1,9})");

    private final Catalog catalog;
    private final Wishes wishes;
    private final Consumer<Dump> sink;
    private final Guesser guesser;
    private @Nullable ObjectKind listed;
    private String generation = "";

    Identifier(Catalog catalog, Wishes wishes, Consumer<Dump> sink) {
        this.catalog = catalog;
        this.wishes = wishes;
        this.sink = sink;
        guesser = new Guesser(catalog, wishes.layout());
    }

    void accept(Block found) {
        Block block = found;
        if (wishes.order() != null && block.spelling().group() > 1) {
            block = (block.spelling().order() == wishes.order() ? block : block.reversed()).settled();
        }
        Heading heading = block.heading();
        if (heading != null) {
            block = lastRowsOfCqe(block.fromOffsetZero(), heading);
        }
        if (unwrapped(block)) {
            return;
        }
        Layout wished = wishes.layout();
        if (wished == null && heading != null) {
            emit(block, named(heading.name(), heading.layouts(), block.bytes()), Owner.UNKNOWN);
            return;
        }
        for (Block part : guesser.parts(block)) {
            Block reading = guesser.likeliest(part);
            Structure structure = wished == null
                    ? guesser.guess(reading.bytes())
                    : new Structure(Guesser.name(wished), wished.id(), reading.bytes());
            emit(reading, structure, Owner.UNKNOWN);
        }
    }

    /** People trim the rows of zeros from an mlx5 error CQE, whose last byte says that it is one. */
    private static Block lastRowsOfCqe(Block block, Heading heading) {
        Bytes bytes = block.bytes();
        boolean trimmed = heading.layouts().contains("mlx5.err_cqe")
                && bytes.length() < heading.size()
                && bytes.length() % 16 == 0
                && block.spelling().group() == 4;
        int opcode = bytes.get(bytes.length() - 1) >> 4;
        return trimmed && (opcode == 0xd || opcode == 0xe)
                ? block.endingAt(
                        heading.size(), "These rows were taken for the CQE's last, since they end in its error opcode.")
                : block;
    }

    private Structure named(String name, List<String> layouts, Bytes bytes) {
        if (layouts.isEmpty()) {
            return new Structure(name, null, bytes, false, List.of(), "There is no layout for this structure.");
        }
        String first = layouts.getFirst();
        if (first.startsWith("irdma.qpc.")) {
            generation = first.endsWith("gen3") ? "gen3" : "gen2";
        }
        // Where two generations print one prefix, the contexts in the log settle it, unless the bytes disagree.
        List<String> ordered =
                generation.equals("gen3") && layouts.getLast().endsWith("gen3") ? layouts.reversed() : layouts;
        List<Structure> readings = ordered.stream()
                .map(id -> new Structure(name.isEmpty() ? Guesser.name(catalog.get(id)) : name, id, bytes))
                .toList();
        Structure best = Guesser.best(catalog, readings);
        boolean confirmed = !generation.isEmpty()
                && first.startsWith("irdma.aeqe")
                && ordered.getFirst().equals(best.layout());
        return confirmed ? readings.getFirst() : best;
    }

    /** Hands on the contexts inside a mailbox or a raw answer, and returns whether the block was one. */
    private boolean unwrapped(Block block) {
        Heading heading = block.heading();
        List<Piece> pieces = List.of();
        var owner = Owner.UNKNOWN;
        if (heading != null && heading.kind() != Heading.Kind.STRUCTURE) {
            Piece piece =
                    RawResources.mailbox(heading.name(), heading.kind() == Heading.Kind.MAILBOX_IN, block.bytes());
            pieces = piece == null ? pieces : List.of(piece);
        } else if (block.spelling().form().equals(RawResources.FORM) || RawResources.isMlx5(block.bytes())) {
            owner = owner(block);
            ObjectKind kind = owner.kind() == ObjectKind.DUMP ? null : owner.kind();
            pieces = RawResources.isMlx5(block.bytes())
                    ? RawResources.mlx5(kind, block.bytes())
                    : owner.device().startsWith("mlx") ? pieces : RawResources.hns(kind, block.bytes());
        }
        Layout wished = wishes.layout();
        for (int index = 0; index < pieces.size(); index++) {
            Piece piece = pieces.get(index);
            Structure structure = piece.structure();
            if (wished != null && (pieces.size() == 1 || index == 0)) {
                structure = new Structure(
                        Guesser.name(wished), wished.id(), structure.bytes(), false, List.of(), structure.note());
            }
            OptionalLong number = piece.number().isPresent() ? piece.number() : owner.number();
            emit(
                    block,
                    structure,
                    new Owner(owner.device(), structure.guessed() ? ObjectKind.DUMP : piece.kind(), number));
        }
        return !pieces.isEmpty();
    }

    /** rdma's raw output names only the device, so the kind of object comes from the command line, if it was pasted. */
    private Owner owner(Block block) {
        OptionalLong number = OptionalLong.empty();
        for (String line : block.earlier().reversed()) {
            Matcher command = RDMA_COMMAND.matcher(line);
            if (command.find()) {
                listed = ObjectKind.valueOf(command.group(1).toUpperCase(Locale.ROOT));
                number = command.group(2) == null
                        ? OptionalLong.empty()
                        : OptionalLong.of(Long.parseLong(command.group(2)));
            }
        }
        ObjectKind kind = listed;
        Matcher key = NUMBER.matcher(block.label().substring(block.label().lastIndexOf('{') + 1));
        if (key.find()) {
            kind = ObjectKind.valueOf(key.group(1).replace("lqp", "qp").toUpperCase(Locale.ROOT));
            number = OptionalLong.of(Long.parseLong(key.group(2)));
        }
        Matcher device = DEVICE.matcher(block.label());
        return new Owner(device.find() ? device.group(1) : "", kind == null ? ObjectKind.DUMP : kind, number);
    }

    private void emit(Block block, Structure found, Owner owner) {
        var notes = new ArrayList<>(block.notes());
        if (!found.note().isEmpty()) {
            notes.addFirst(found.note());
        }
        Spelling spelling = block.spelling();
        if (!spelling.certain()) {
            notes.add("The text does not say the byte order of its words. They were read as " + spelling.words() + ".");
        }
        if (block.skipped() > 0) {
            notes.add(
                    "The first row is at offset " + Quantities.hex(block.skipped()) + ", and was taken for the start.");
        }
        Bytes bytes = found.bytes();
        Layout layout = found.layout() == null ? null : layout(found.layout());
        Ring ring = layout == null || block.heading() != null ? null : ring(layout, bytes);
        int length = layout == null || ring != null ? bytes.length() : layout.lengthOf(bytes);
        int missing = bytes.missing().cardinality() + Math.max(0, length - bytes.length());
        if (missing > 0) {
            notes.add((bytes.complete() ? "It is cut short: " : "Rows are lost: ") + Quantities.grouped(missing)
                    + " of " + Words.count(Math.max(length, bytes.length()), "byte") + (missing == 1 ? " is" : " are")
                    + " missing.");
        } else if (length < bytes.length()
                && !bytes.slice(length, bytes.length()).equals(Bytes.of(new byte[bytes.length() - length]))) {
            notes.add("Only the first " + length + " of its " + Words.count(bytes.length(), "byte") + " are decoded.");
        }
        var structure = new Structure(
                found.name(),
                layout == null ? null : layout.id(),
                bytes,
                found.guessed(),
                found.rivals(),
                String.join(" ", notes));
        String prefix = spelling.form().equals(RawResources.FORM) ? "" : block.label();
        sink.accept(new Dump(block.first(), prefix, spelling, block.address(), structure, ring, owner));
    }

    private @Nullable Layout layout(String id) {
        Layout wished = wishes.layout();
        return wished != null && wished.id().equals(id)
                ? wished
                : catalog.find(id).orElse(null);
    }

    private @Nullable Ring ring(Layout layout, Bytes bytes) {
        if (wishes.slotBytes() > 0) {
            return DumpedRings.infer(layout, bytes, wishes.slotBytes());
        }
        return DumpedRings.isRing(layout, bytes) ? DumpedRings.infer(layout, bytes) : null;
    }
}
