package dev.verbscope.backends.live.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.capture.tool.Listings;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.List;
import java.util.function.Consumer;

/** Reads what {@link RemoteScript} prints where Verbscope is not installed: facts now and then, and look after look. */
final class ToolLooks {
    private ToolLooks() {}

    /** Returns when the stream ends. A look that it cut short is dropped. */
    static void follow(InputStream output, ObjectId host, boolean keys, Consumer<Inventory> looks) throws IOException {
        var lines = new BufferedReader(new InputStreamReader(output, UTF_8), 1 << 16);
        var text = new StringBuilder();
        String facts = "";
        boolean rdmaWorks = false;
        boolean gaveUp = false;
        for (String line; (line = lines.readLine()) != null; ) {
            if (line.equals(RemoteScript.FACTS_END)) {
                facts = text.toString();
                text.setLength(0);
            } else if (line.equals(RemoteScript.GAVE_UP)) {
                gaveUp = true;
            } else if (line.equals(RemoteScript.LOOK_END)) {
                Inventory look = Listings.parse(host, facts + text).looks().getLast();
                // With no device to list, rdma says as little as when it does not work at all.
                rdmaWorks |= look.all(ObjectKind.DEVICE).stream().anyMatch(ToolLooks::listed);
                explain(look, rdmaWorks);
                text.setLength(0);
                if (gaveUp) {
                    look.note(host, "SRQs and counter sets are left out, since rdma did not finish listing them.");
                }
                if (!keys) {
                    hideKeys(look);
                }
                looks.accept(look);
            } else if (text.append(line).append('\n').length() > Listings.LIMIT) {
                throw new IOException("the tools printed more than " + Quantities.bytes(Listings.LIMIT) + " at once");
            }
        }
    }

    private static boolean listed(ObjectState device) {
        return device.attributes().get(Facts.DEVICE_INDEX) != null;
    }

    private static void explain(Inventory look, boolean rdmaWorks) {
        List<ObjectState> devices = look.all(ObjectKind.DEVICE);
        if (devices.isEmpty()) {
            look.note(look.host(), "This host has no RDMA device.");
        } else if (!rdmaWorks) {
            look.note(
                    look.host(),
                    "Read from sysfs alone, which lists no QPs: iproute2's rdma is missing there or did not work. Install it, or Verbscope.");
        } else {
            look.note(
                    look.host(),
                    "Read through rdma and sysfs. Rings, raw contexts and tracing need Verbscope on this host.");
            for (ObjectState device : devices) {
                if (!listed(device)) {
                    look.objects().stream()
                            .map(ObjectState::id)
                            .filter(id -> id.within(device.id()))
                            .toList()
                            .forEach(look::remove);
                    look.noteUnlisted(device.id().name());
                }
            }
        }
    }

    private static void hideKeys(Inventory look) {
        for (ObjectKind kind : List.of(ObjectKind.MR, ObjectKind.PD)) {
            for (ObjectState object : look.all(kind)) {
                look.put(object.withAttributes(Facts.withoutKeys(object.attributes())));
            }
        }
    }
}
