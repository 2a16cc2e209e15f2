package io.logboom.admin;

import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.testbed.Admin;
import io.logboom.testbed.Child;
import io.logboom.testbed.Json;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class CommandsIT {
    private static final String CONFIG = """
            inputs:
              in: {listen: "tcp://127.0.0.1:0"}
            outputs:
              out: {file: out.log, format: raw}
            """;

    @TempDir
    Path folder;

    private Child tail(String... filters) throws IOException {
        List<String> command = new ArrayList<>(Logboom.commandLine("tail", "--config", Logboom.CONFIG));
        command.addAll(List.of(filters));
        Child tail = new Child(folder, command, Map.of());
        tail.awaitLog("following");
        return tail;
    }

    @Test
    void previewFeedsTheFirstOfSeveralInputsAndSaysSo() throws IOException {
        Logboom.writeConfig(folder, """
                inputs:
                  z: {listen: "tcp://127.0.0.1:1", steps: [{set: {via: z}}]}
                  a: {listen: "udp://127.0.0.1:1", steps: [{set: {via: a}}]}
                outputs: {out: {file: out.log}}
                """);
        Files.writeString(folder.resolve("sample"), "one\n");
        Child first = Logboom.command(folder, "preview", "-c", Logboom.CONFIG, "sample");
        assertThat(first.out()).contains("\"via\":\"z\"");
        assertThat(first.log()).contains("feeding the input z");
        Child unknown = Logboom.command(folder, "preview", "-c", Logboom.CONFIG, "--input", "b", "sample");
        assertThat(unknown.log()).contains("there is no input \"b\". Use --input with one of: a, z");
    }

    @Test
    void statusNeedsNothingButTheDataDir() throws IOException {
        Files.createDirectories(folder.resolve("data/spool/empty"));
        try (Logboom logboom = Logboom.start(folder, CONFIG)) {
            Ports.send(logboom.port("in"), "<14>1 - web-1 app - - - hello\n");
            logboom.awaitLines("out.log", 1);
            Files.writeString(folder.resolve(Logboom.CONFIG), "inputs: 7\ntypo: ${env:NOT_SET_ANYWHERE}\n");

            JsonNode status = Json.parse(logboom.ask("status", "--json").out());
            assertThat(status.at("/inputs/0/received").asLong()).isEqualTo(1);
            assertThat(status.path("troubles")).isEmpty();
            // With no --config, by the data folder of a run in this one.
            assertThat(Logboom.command(folder, "status").out()).contains(": Healthy", "web-1");

            logboom.signal("STOP");
            assertThat(logboom.ask("status").log()).contains("has not answered in 10 s");
            logboom.signal("CONT");

            logboom.stop();
            Child unanswered = logboom.ask("status");
            assertThat(unanswered.exitCode()).isEqualTo(1);
            assertThat(unanswered.log().lines()).singleElement().asString().contains("Is it running");
        }
    }

    @Test
    void statusNamesAnOutputThatFailsAndTheSpoolThatItLeaves() throws IOException {
        String noBroker = "  old: {kafka: {bootstrap: \"127.0.0.1:%d\", topic: t}}\n".formatted(Ports.free());
        try (Logboom logboom = Logboom.start(folder, CONFIG + noBroker)) {
            Ports.send(logboom.port("in"), "one\ntwo\n");
            logboom.await(
                    "the verdict",
                    () -> Admin.status(logboom).path("verdict").asString().equals("Needs attention"));
            assertThat(Admin.status(logboom).at("/troubles/0/text").asString())
                    .startsWith("Output old cannot deliver: ");
            assertThat(Admin.get(logboom, "/readyz").code()).isEqualTo(200);
            logboom.awaitLines("out.log", 2);
            assertThat(logboom.stop()).isZero();
        }
        try (Logboom logboom = Logboom.start(folder, CONFIG)) {
            assertThat(logboom.ask("status").out())
                    .contains("Needs attention", "Records in it: 2", "replay --spool old");
        }
    }

    @Test
    void tailShowsWhatMatchesAsHarmlessText() throws IOException {
        try (Logboom logboom = Logboom.start(folder, CONFIG);
                Child tail = tail("input=in", "host=web-1")) {
            String message = "a\u001b[2J\u009b\u202eb";
            Ports.send(logboom.port("in"), "<14>1 - web-2 app - - - other\n<14>1 - web-1 app - - - " + message + "\n");
            tail.await("a record", () -> tail.out().endsWith("\n"));
            assertThat(tail.out()).matches("[ -~]+\n");
            assertThat(Json.parse(tail.out()).path("message").asString()).isEqualTo(message);

            assertThat(logboom.ask("tail", "web-1").log()).contains("is not FIELD=VALUE");
            assertThat(logboom.ask("tail", "input=typo").exitCode()).isEqualTo(2);
        }
    }

    @Test
    void aFrozenTailHoldsNothingUpAndOwnsUpToWhatItSkipped() throws IOException {
        int count = 50_000;
        try (Logboom logboom = Logboom.start(folder, CONFIG);
                Child tail = tail()) {
            tail.signal("STOP");
            Ports.send(logboom.port("in"), "<14>one of many\n".repeat(count));
            logboom.awaitLines("out.log", count);
            tail.signal("CONT");
            tail.awaitLog("skipped");
            tail.await("every record shown or counted", () -> tail.out().lines().count() + skipped(tail) == count);
        }
    }

    private static long skipped(Child tail) {
        return tail.log()
                .lines()
                .filter(line -> line.contains("skipped"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }
}
