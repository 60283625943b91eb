package dev.verbscope.app.cli;

import static dev.verbscope.app.cli.DecodeCommandTest.hex;
import static dev.verbscope.app.cli.DecodeCommandTest.vector;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class DiffCommandTest {
    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private static List<String> fields(Invocation run) {
        assertThat(run.status()).as(run.err()).isEqualTo(1);
        return run.documents()
                .getFirst()
                .get("differences")
                .valueStream()
                .map(each -> each.get("field").asString())
                .toList();
    }

    @Test
    void oneContextInTwoSpellingsIsTheSame() {
        Invocation run = Invocation.run("diff", TestData.path("dumps/dmesg.txt"), TestData.path("dumps/gdb-x64wx.txt"));
        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("No differences", "a guess");
    }

    @Test
    void exactlyTheFieldsThatDifferAreListed() throws IOException {
        String id = "irdma.qpc.roce.gen3";
        JsonNode a = vector(id, 0).get("fields");
        JsonNode b = vector(id, 1).get("fields");

        List<String> fields =
                fields(Invocation.run("diff", "--json", "--layout", id, file("a", hex(id, 0)), file("b", hex(id, 1))));

        a.propertyNames()
                .forEach(name -> assertThat(fields.contains(name))
                        .as(name)
                        .isEqualTo(!a.get(name).equals(b.get(name))));
    }

    @Test
    void twoGenerationsCompareByName() {
        Invocation run =
                Invocation.run("diff", "--json", TestData.path("dumps/dmesg-r.txt"), TestData.path("dumps/dmesg.txt"));
        assertThat(fields(run)).contains("destqp", "localacktimeout").doesNotContain("destportnum", "pkey");
    }

    @Test
    void twoDumpsOfOneFileAreChosenByLine() {
        Path log = TestData.path("dumps/dmesg-sequence.txt");
        assertThat(fields(Invocation.run("diff", "--json", log, "--line", "6,26")))
                .contains("sqaddr");
        assertThat(Invocation.run("diff", log).err()).contains("holds 7 dumps", "--line");
    }

    @Test
    void snapshotsCompareByNumberAndNotByPlace() throws IOException {
        String snapshot = "{\"devices\":[{\"name\":\"rxe0\",\"qps\":[%s{\"qpn\":27,\"state\":\"%s\"}]}]}";
        Path a = file("a.json", snapshot.formatted("", "RTS"));
        Path b = file("b.json", snapshot.formatted("{\"qpn\":1,\"state\":\"RTS\"},", "ERR"));
        assertThat(fields(Invocation.run("diff", "--json", a, b)))
                .containsExactly("devices[rxe0].qps[27].state", "devices[rxe0].qps[1]");
    }

    @Test
    void listingsCompareByTheirObjects() throws IOException {
        String line = "link rxe0/1 lqpn 27 rqpn 28 type RC state %s rq-psn 1 sq-psn 2 pdn 3 pid 9 comm app\n";
        assertThat(fields(Invocation.run(
                        "diff", "--json", file("a", line.formatted("RTS")), file("b", line.formatted("ERR")))))
                .containsExactly("rxe0.QP 0x1b.state");
    }

    @Test
    void runsCompareAsScenariosOrAsTheirJson() throws IOException {
        Path send = TestData.path("rxe/scenarios/rc-send.json");
        Path saved = file("run.json", Invocation.run("run", "--json", send).out());

        assertThat(Invocation.run("diff", send, saved).status()).isZero();
        assertThat(fields(Invocation.run("diff", "--json", saved, TestData.path("rxe/scenarios/rc-write.json"))))
                .contains("packets[0].opcode");
        assertThat(Invocation.run("diff", "--engine", "spec,rxe", TestData.path("rxe/scenarios/rc-retry-seven.json"))
                        .out())
                .contains("on spec", "on rxe");
    }

    @Test
    void thingsOfDifferentSortsAreRefused() {
        Invocation run =
                Invocation.run("diff", TestData.path("dumps/dmesg.txt"), TestData.path("rxe/scenarios/rc-send.json"));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("cannot compare a dump", "with a run");
    }

    @Test
    void aCounterThatRunsMayDifferInStillCountsBetweenHosts() throws IOException {
        Path before = Files.writeString(folder.resolve("before"), "link rxe0/1 sent_pkts 5 ack_deferred 0\n");
        Path after = Files.writeString(folder.resolve("after"), "link rxe0/1 sent_pkts 5 ack_deferred 7\n");

        assertThat(Invocation.run("diff", before, after).out()).contains("ack_deferred", "1 difference");
    }
}
