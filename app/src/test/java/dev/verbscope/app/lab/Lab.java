package dev.verbscope.app.lab;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.recording.Recordings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One boot of the lab VM, in which lab/guest.sh did all that the tests need; and what it left behind. */
record Lab(Path folder) {
    static final String NEWEST = "6.12";
    static final String OLDEST = "6.1";

    private static final Map<String, Lab> BOOTED = new HashMap<>();
    /** The recorded results of these rely on packets being held. */
    private static final Set<String> NEED_HOLDING = Set.of("rc-flush-on-err", "rc-send-both-ways");

    private static final Pattern NEEDS_FABRIC = Pattern.compile("\"op\": ?\"(drop|deliver|duplicate|corrupt)\"");

    /** Boots a kernel the first time that it is asked for. */
    static synchronized Lab on(String kernel) {
        if (!BOOTED.containsKey(kernel)) {
            var lab = new Lab(TestData.root().resolve("app/target/lab-" + kernel));
            BOOTED.put(kernel, lab);
            try {
                lab.boot(kernel);
            } catch (IOException | InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
        Lab lab = BOOTED.get(kernel);
        assertThat(lab.folder.resolve("finished"))
                .as("the VM ran to its end; see %s", lab.folder.resolve("log"))
                .exists();
        return lab;
    }

    /** All that can be played on the kernel that they were recorded from, and on another a few that it agrees on. */
    static List<Path> scenarios(String kernel) throws IOException {
        var playable = new ArrayList<Path>();
        for (Path file : TestData.files("rxe/scenarios", ".json")) {
            String name = file.getFileName().toString().replace(".json", "");
            if (kernel.equals(NEWEST)
                    ? !NEED_HOLDING.contains(name)
                            && !NEEDS_FABRIC.matcher(Files.readString(file)).find()
                    : Set.of("rc-send", "rc-atomics", "rc-srq-limit", "uc-send-write")
                            .contains(name)) {
                playable.add(file);
            }
        }
        return playable;
    }

    private void boot(String kernel) throws IOException, InterruptedException {
        Files.createDirectories(folder);
        try (Stream<Path> earlier = Files.list(folder)) {
            for (Path file : earlier.toList()) {
                Files.delete(file);
            }
        }
        Path root = TestData.root();
        Path sources = root.resolve("app/src/test/resources/lab");
        Files.write(
                folder.resolve("scenarios.txt"),
                scenarios(kernel).stream().map(Path::toString).toList());
        run(command("gcc", "-o", "workload", sources.resolve("workload.c"), "-libverbs"));
        // The start-up cache is made here, where that is quick.
        run(command(root.resolve("verbscope"), "--version"));
        ProcessBuilder vm = command(
                root.resolve("packaging/rxe-vm"),
                "-t",
                "1500",
                "--",
                "bash",
                sources.resolve("guest.sh"),
                root,
                kernel.equals(NEWEST) ? "all" : "some");
        vm.environment().put("RXE_VM_KERNEL", kernel);
        run(vm.redirectOutput(folder.resolve("pingpong.vsr").toFile()));
        Files.createFile(folder.resolve("finished"));
    }

    ProcessBuilder command(Object... words) {
        var log = ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile());
        ProcessBuilder command = new ProcessBuilder(
                        Arrays.stream(words).map(String::valueOf).toList())
                .directory(folder.toFile())
                .redirectOutput(log)
                .redirectError(log);
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return command;
    }

    void run(ProcessBuilder command) throws IOException, InterruptedException {
        int status = command.start().waitFor();
        assertThat(status).as("%s said:%n%s", command.command(), text("log")).isZero();
    }

    String text(String file) throws IOException {
        return Files.readString(folder.resolve(file), ISO_8859_1);
    }

    JsonNode json(String file) throws IOException {
        return JsonMapper.shared().readTree(text(file));
    }

    /** The output of a command that guest.sh kept, which must have succeeded. */
    String output(String name) throws IOException {
        assertThat(text(name + ".status").strip())
                .as(text(name + ".err") + text(name + ".out"))
                .isEqualTo("0");
        return text(name + ".out");
    }

    /** Read to its end. */
    Timeline recording(String file) {
        Timeline timeline = Recordings.open(folder.resolve(file));
        timeline.awaitEnd();
        return timeline;
    }

    static List<Event> events(Timeline timeline) {
        return timeline.events(0, timeline.end(), EventMask.ALL, Integer.MAX_VALUE);
    }

    /** Checks a snapshot's QPs against what {@code rdma -j res show qp} printed. */
    void assertQpsAreRdmas(JsonNode snapshot) throws IOException {
        List<String> theirs = json("rdma-qp.json")
                .valueStream()
                .map(qp -> qp.get("ifname")
                        + members(qp, "lqpn", "rqpn", "type", "state", "sq-psn", "rq-psn", "pdn", "pid", "comm"))
                .toList();
        List<String> ours = snapshot.get("devices")
                .valueStream()
                .flatMap(device -> device.get("qps")
                        .valueStream()
                        .map(qp -> device.get("name")
                                + members(
                                        qp,
                                        "qpn",
                                        "dest_qp_num",
                                        "type",
                                        "state",
                                        "sq_psn",
                                        "rq_psn",
                                        "pdn",
                                        "pid",
                                        "comm")))
                .toList();
        assertThat(ours).hasSize(4).containsExactlyInAnyOrderElementsOf(theirs);
    }

    static String members(JsonNode object, String... names) {
        return Arrays.stream(names).map(object::get).toList().toString();
    }
}
