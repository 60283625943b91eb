package dev.verbscope.backends.live.device;

import dev.verbscope.backends.capture.inventory.Drivers;
import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.live.ibverbs.Endpoint;
import dev.verbscope.backends.live.sysfs.Sysfs;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.verbs.Gid;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Picks a port and a GID on each device that the user named, such that all of them can reach each other. */
final class Endpoints {
    private static final Pattern NAME = Pattern.compile("([^:/\\s]+)(?::(\\d{1,3})(?::(\\d{1,3}))?)?");

    /** Best first. GIDs of different kinds cannot talk to each other. */
    private enum Kind {
        INFINIBAND,
        ROCE_V2_IPV4,
        ROCE_V2_IPV6,
        ROCE_V2_LINK_LOCAL,
        ROCE_V1
    }

    private record Choice(Kind kind, Endpoint endpoint) {}

    private Endpoints() {}

    /** Each name is DEVICE, DEVICE:PORT or DEVICE:PORT:GID_INDEX. */
    static List<Endpoint> choose(List<String> names, Sysfs sysfs) {
        List<List<Choice>> choices =
                names.stream().map(name -> choices(name.strip(), sysfs)).toList();
        for (Kind kind : Kind.values()) {
            List<Endpoint> picked = choices.stream()
                    .flatMap(own ->
                            own.stream().filter(choice -> choice.kind() == kind).limit(1))
                    .map(Choice::endpoint)
                    .toList();
            if (picked.size() == names.size()) {
                return picked;
            }
        }
        throw new InputException(
                Words.list(names, "and") + " have no kind of GID in common; 'verbscope snapshot' lists them");
    }

    private static List<Choice> choices(String name, Sysfs sysfs) {
        Matcher parts = NAME.matcher(name);
        if (!parts.matches()) {
            throw new InputException(
                    "'" + name + "' names no device; write DEVICE, DEVICE:PORT or DEVICE:PORT:GID_INDEX");
        } else if (!sysfs.devices().contains(parts.group(1))) {
            throw new InputException("there is no device " + parts.group(1) + "; this machine has "
                    + (sysfs.devices().isEmpty() ? "no RDMA devices" : Words.list(sysfs.devices(), "and")));
        }
        var facts = new Inventory(ObjectId.host(""));
        ObjectId device = facts.host().child(ObjectKind.DEVICE, parts.group(1));
        sysfs.addFacts(facts, device);
        if (facts.attributes(device).text("node_type").orElse("").equals("RNIC")) {
            throw new InputException(
                    device.name() + " is an iWARP device, whose QPs connect only through the connection manager");
        }
        List<ObjectState> ports = facts.all(ObjectKind.PORT).stream()
                .filter(port -> matches(parts.group(2), port.id().name())
                        && port.attributes().text(Keys.STATE).orElse("").equals("ACTIVE"))
                .toList();
        var found = new ArrayList<Choice>();
        for (ObjectState port : ports) {
            port.attributes().forEach((key, entry) -> {
                String index = key.replaceAll("\\D", "");
                if (key.startsWith("gid[") && matches(parts.group(3), index)) {
                    found.add(choice(
                            device.name(), Drivers.of(facts, device), port, Integer.parseInt(index), entry.display()));
                }
            });
        }
        if (found.isEmpty()) {
            throw new InputException(name
                    + (ports.isEmpty()
                            ? " has no such port that is ACTIVE"
                            : " has no such GID; on RoCE, its interface needs an address"));
        }
        return found;
    }

    private static boolean matches(@Nullable String wanted, String number) {
        return wanted == null || Integer.toString(Integer.parseInt(wanted)).equals(number);
    }

    private static Choice choice(String device, String driver, ObjectState port, int index, String entry) {
        ByteBuffer address =
                ByteBuffer.wrap(InetAddress.ofLiteral(entry.split(",", 2)[0]).getAddress());
        Gid gid = address.limit() == 4 ? Gid.ofIpv4(address.getInt()) : new Gid(address.getLong(), address.getLong());
        Kind kind;
        if (!port.attributes().text("link_layer").orElse("").equals("Ethernet")) {
            kind = Kind.INFINIBAND;
        } else if (!entry.contains(", RoCE v2")) {
            kind = Kind.ROCE_V1;
        } else {
            kind = gid.isIpv4()
                    ? Kind.ROCE_V2_IPV4
                    : entry.startsWith("fe80:") ? Kind.ROCE_V2_LINK_LOCAL : Kind.ROCE_V2_IPV6;
        }
        return new Choice(
                kind, new Endpoint(device, driver, Integer.parseInt(port.id().name()), index, gid, (int)
                        port.attributes().number("lid").orElse(0)));
    }
}
