package dev.verbscope.backends.live.rings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.live.sysfs.Sysfs;
import dev.verbscope.backends.live.watch.Picks;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.Values;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds to a look at this host the rings of the rxe QPs that the user picked, and of their CQs and SRQs. */
public final class RingReader {

    /** A QP can be listed a moment before its provider has filled in its struct. */
    private static final int SEARCHES = 3;

    private record Owner(ObjectId device, long pid) {}

    private record Attribution(List<Mapping> rings, Map<Long, RingOwners.QpRings> qps, int searches) {}

    private final Path proc;
    private final Path verbsDevices;

    private Map<Owner, Attribution> attributions = Map.of();
    private Map<Mapping, Ring> lastRead = Map.of();

    /** The paths are /proc and /sys/class/infiniband_verbs. */
    public RingReader(Path proc, Path verbsDevices) {
        this.proc = proc;
        this.verbsDevices = verbsDevices;
    }

    public static boolean canRead(Values device, Values qp) {
        return device.text(Keys.DRIVER).orElse("").equals("rxe")
                && qp.number(Keys.PID).isPresent();
    }

    private static String whyNot(Values device, Values qp) {
        return !device.text(Keys.DRIVER).orElse("").equals("rxe")
                ? "Only the rings of rxe can be read."
                : qp.get(Facts.KERNEL) != null
                        ? "Its rings are the kernel's, and cannot be read."
                        : "Its rings cannot be read, since the kernel names no process for it: the thread that made it has ended, or is in another PID namespace.";
    }

    /** Notes on each QP why its rings are missing, and returns the same for those that were picked by number. */
    public Map<ObjectId, String> addTo(Inventory inventory, Picks picks, boolean keys) {
        var wanted = new LinkedHashMap<Owner, List<ObjectId>>();
        for (ObjectState qp : picks.isEmpty() ? List.<ObjectState>of() : inventory.all(ObjectKind.QP)) {
            ObjectId device = Objects.requireNonNull(qp.id().parent());
            if (picks.has(qp.id()) && canRead(inventory.attributes(device), qp.attributes())) {
                wanted.computeIfAbsent(
                                new Owner(
                                        device, qp.attributes().number(Keys.PID).orElse(0)),
                                _ -> new ArrayList<>())
                        .add(qp.id());
            } else if (picks.names(qp.id())) {
                inventory.note(qp.id(), whyNot(inventory.attributes(device), qp.attributes()));
            }
        }
        var kept = new HashMap<Owner, Attribution>();
        var read = new HashMap<Mapping, Ring>();
        var refusals = new LinkedHashMap<ObjectId, String>();
        wanted.forEach((owner, qps) -> {
            Path process = proc.resolve(Long.toString(owner.pid()));
            try (var memory = new ProcessMemory(process)) {
                Attribution attribution = attribute(owner, process, memory, qps);
                kept.put(owner, attribution);
                new Placing(
                                inventory,
                                owner.device(),
                                (mapping, name, kind) -> ring(memory, mapping, name, kind, keys, read))
                        .place(owner.pid(), qps, attribution.rings(), attribution.qps());
            } catch (AccessDeniedException e) {
                String why = "Reading the rings of process " + owner.pid()
                        + " needs ptrace rights over it: be root or have CAP_SYS_PTRACE, or be its user with kernel.yama.ptrace_scope at 0.";
                qps.forEach(qp -> inventory.note(qp, why));
                qps.stream().filter(picks::names).forEach(qp -> refusals.put(qp, why));
            } catch (IOException e) {
                qps.forEach(qp ->
                        inventory.note(qp, "Its rings cannot be read, since process " + owner.pid() + " has ended."));
            }
        });
        attributions = kept;
        lastRead = read;
        return refusals;
    }

    private Attribution attribute(Owner owner, Path process, ProcessMemory memory, List<ObjectId> qps)
            throws IOException {
        String node = "/infiniband/" + node(owner.device());
        List<Mapping> all = Mapping.parse(Files.readString(process.resolve("maps"), ISO_8859_1));
        if (all.isEmpty()) {
            // A process that is ending has lost its memory before its QPs.
            throw new EOFException();
        }
        List<Mapping> rings =
                all.stream().filter(mapping -> mapping.file().endsWith(node)).toList();
        Attribution known = attributions.get(owner);
        int searches = known != null && known.rings().equals(rings) ? known.searches() : 0;
        if (known != null
                && searches > 0
                && (searches == SEARCHES
                        || qps.stream().allMatch(qp -> known.qps().containsKey(Placing.number(qp))))) {
            return known;
        }
        return new Attribution(rings, RingOwners.find(memory, all, rings), searches + 1);
    }

    /** The name of a device's node in /dev/infiniband. */
    private String node(ObjectId device) throws IOException {
        try (Stream<Path> nodes = Files.list(verbsDevices)) {
            for (Path node : nodes.toList()) {
                // Any device may be removed meanwhile, which says nothing about the process.
                if (Sysfs.read(node.resolve("ibdev").toFile()).equals(device.name())) {
                    return node.getFileName().toString();
                }
            }
        }
        return "none";
    }

    private @Nullable Ring ring(
            ProcessMemory memory, Mapping mapping, String name, SlotKind kind, boolean keys, Map<Mapping, Ring> read) {
        Ring ring = read.get(mapping);
        if (ring == null && mapping.size() <= RxeRing.LARGEST) {
            ring = RxeRing.read(
                    () -> memory.read(mapping.start(), (int) mapping.size()), name, kind, keys, lastRead.get(mapping));
            if (ring != null) {
                read.put(mapping, ring);
            }
        }
        return ring == null || ring.name().equals(name)
                ? ring
                : new Ring(
                        name,
                        ring.layout(),
                        ring.slots(),
                        ring.slotBytes(),
                        ring.contents(),
                        ring.indices(),
                        ring.spans());
    }
}
