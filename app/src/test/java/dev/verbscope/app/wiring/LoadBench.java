package dev.verbscope.app.wiring;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Sources;
import dev.verbscope.app.workbench.Timelines;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.model.TestData;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TextField;

/** The window under a load of objects, sources or time. The arguments are: devices, sources, day, idle. */
public final class LoadBench extends TimedWindow {
    private static final List<String> SOURCES =
            List.of("rxe/tools/loss.pcap", "dumps/dmesg-sequence.txt", "rxe/scenarios/rc-read.json");

    public static void main(String[] parts) {
        measure(LoadBench::new, parts, (bench, part) -> {
            switch (part) {
                case "devices" -> bench.devices();
                case "sources" -> bench.sources();
                case "day" -> bench.day();
                case "idle" -> bench.idle();
                default -> throw new IllegalArgumentException(part);
            }
        });
    }

    private void devices() {
        int count = 65_536;
        Journal host = Timelines.host(count, Journal.DEFAULT_BUDGET);
        Session session = open(host);
        ScrollBar bar = barOf(find("Objects"));
        TextField filter = (TextField) find("Filter objects");
        frames("scroll", frame -> bar.setValue(frame * 3.0 / count));
        frames("drag the thumb", _ -> bar.setValue(random.nextDouble()));
        frames("select", _ -> session.select(qp(random.nextInt(count))));
        frames(
                "refresh 100 QPs",
                frame -> CompletableFuture.runAsync(() -> refresh(host, frame)).join());
        List<String> typed = List.of("e", "er", "err", "", "0x", "0x4", "0x4e", "", "rts");
        frames("filter", frame -> filter.setText(typed.get(frame / 6 % typed.size())));
        delays("filter, to its rows", 45, round -> filter.setText(typed.get(round % typed.size())));
    }

    private static ObjectId qp(int number) {
        return Timelines.DEVICE.child(ObjectKind.QP, 0x100 + number);
    }

    private static void refresh(Journal host, int frame) {
        for (int i = 0; i < 100; i++) {
            host.put(Timelines.qp(qp((frame * 100 + i) % 65_536), "RTS", frame));
        }
        host.append(Event.of(EventKind.REFRESH, "Read the host"));
    }

    private void sources() {
        for (int opened = 1; opened <= 110; opened++) {
            open(Sources.open(Input.of(TestData.path(SOURCES.get(opened % SOURCES.size())))));
            close();
            if (opened % 100 == 10) {
                // Idle workers end after ten seconds.
                LockSupport.parkNanos(Duration.ofSeconds(11).toNanos());
                footprint(opened + " sources");
            }
        }
    }

    /** A reading of 20 busy QPs every half second, fed as fast as it can be made. */
    private void day() {
        Journal host = Timelines.host(20, 64 << 20);
        open(host);
        for (int reading = 1; reading <= 2 * 86_400; reading++) {
            for (int i = 0; i < 20; i++) {
                host.put(Timelines.qp(qp(i), "RTS", reading));
            }
            host.append(Event.of(EventKind.REFRESH, "Read the host").time(500_000_000L * reading));
            if (reading % (8 * 7200) == 0) {
                footprint(reading / 7200 + " hours");
            }
        }
    }

    private void footprint(String after) {
        run(System::gc);
        System.out.printf(
                "  after %s: heap %s, %d threads, %d descriptors%n",
                after,
                Quantities.bytes(
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed()),
                THREADS.getThreadCount(),
                system().getOpenFileDescriptorCount());
    }

    private void idle() {
        open(Sources.open(Input.of(TestData.path("rxe/tools/loss.pcap"))));
        LockSupport.parkNanos(Duration.ofSeconds(12).toNanos());
        long before = system().getProcessCpuTime();
        LockSupport.parkNanos(Duration.ofSeconds(10).toNanos());
        System.out.printf("  %.2f%% of a core%n", (double) (system().getProcessCpuTime() - before) / 1e8);
    }

    private static UnixOperatingSystemMXBean system() {
        return (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    }
}
