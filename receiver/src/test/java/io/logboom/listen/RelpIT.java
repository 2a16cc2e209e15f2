package io.logboom.listen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logboom.service.Numbered;
import io.logboom.testbed.Child;
import io.logboom.testbed.Json;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import io.logboom.testbed.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RelpIT {
    private static final String INPUT = "in: {listen: 'relp://127.0.0.1:0'}";
    private static final Pattern NUMBER = Pattern.compile("record (\\d+) of");

    @TempDir
    Path folder;

    private static RelpClient open(Logboom logboom) throws IOException {
        return new RelpClient(Ports.connect(logboom.port("in")));
    }

    @Test
    void everyFrameIsAnsweredInOrderWhateverBecomesOfIt() throws IOException {
        String input = "in: {listen: 'relp://127.0.0.1:0', max_record: 1KiB, steps: [{drop: {severity: debug}}]}";
        try (Logboom logboom = Logboom.start(folder, Wire.config(input));
                RelpClient client = open(logboom)) {
            String frames = RelpClient.frames(
                    List.of("<14>two\nlines", "", "<15>filtered", "<14>" + "x".repeat(3000), "<14>last\n"));
            for (char next : (frames + "7 close 0\n").toCharArray()) {
                client.send(String.valueOf(next));
            }
            client.awaitAcknowledgements(2, 6);
            assertThat(client.answer()).isEqualTo("7 rsp");
            assertThat(client.answer()).isEqualTo("0 serverclose");
            assertThat(String.join("", Json.field(logboom.lines("all.log"), "message")))
                    .isEqualTo("two\nlines" + "x".repeat(3000) + "last");
        }
    }

    @Test
    void aDamagedFrameOrAStopEndsTheSessionAfterTheAnswersThatAreDue() throws IOException {
        try (Logboom logboom = Logboom.start(folder, Wire.config(INPUT));
                RelpClient damaged = open(logboom);
                RelpClient stopped = open(logboom)) {
            damaged.send("2 syslog 8 <14>good\n3 syslog x\n4 syslog 7 <14>bad\n");
            damaged.awaitAcknowledgements(2, 2);
            assertThat(damaged.answer()).isEqualTo("0 serverclose");
            logboom.awaitLog("a RELP frame has a damaged header");

            stopped.send("999999999 syslog 8 <14>high\n1 syslog 11 <14>wrapped\n2 syslog 100 <14>cut");
            assertThat(logboom.stop()).isZero();
            assertThat(List.of(stopped.answer(), stopped.answer(), stopped.answer()))
                    .containsExactly("999999999 rsp 200 OK", "1 rsp 200 OK", "0 serverclose");
            assertThat(Wire.fields(logboom.lines("all.log"), "message", "failure"))
                    .containsExactly("good -", "high -", "wrapped -", "cut unfinished");
        }
    }

    @Test
    void linesAreAcknowledgedOnceTheirGroupIsWrittenAndBeforeTheWindowIsFull() throws IOException {
        String inputs = """
                in: {listen: 'relp://127.0.0.1:0', multiline: {start: '^begin', max_age: 10 min}}
                brief: {listen: 'relp://127.0.0.1:0', multiline: {start: '^begin', max_age: 200ms}}
                """;
        try (Logboom logboom = Logboom.start(folder, Wire.config(inputs));
                RelpClient client = open(logboom);
                RelpClient brief = new RelpClient(Ports.connect(logboom.port("brief")))) {
            List<String> lines = new ArrayList<>(List.of("<14>begin one", "<14>more", "<14>begin two"));
            lines.addAll(Collections.nCopies(127, "<14>more"));
            client.send(RelpClient.frames(lines));
            client.awaitAcknowledgements(2, 123);
            assertThat(Json.field(logboom.lines("all.log"), "message"))
                    .containsExactly("begin one\nmore", "begin two" + "\nmore".repeat(119));

            brief.send(RelpClient.frames(List.of("<14>begin three", "<14>more")));
            brief.awaitAcknowledgements(2, 3);
            assertThat(Json.field(logboom.lines("all.log"), "message"))
                    .hasSize(3)
                    .endsWith("begin three\nmore");

            client.send("132 close 0\n");
            client.awaitAcknowledgements(124, 131);
            assertThat(Json.field(logboom.lines("all.log"), "message"))
                    .hasSize(4)
                    .endsWith("more" + "\nmore".repeat(7));
        }
    }

    @Test
    void rsyslogLosesNoRecordOverTwentyKills() throws Exception {
        assumeTrue(Programs.canUse("rsyslogd"));
        int port = Ports.free();
        int relayPort = Ports.free();
        String config =
                "inputs:\n  in: {listen: 'relp://127.0.0.1:%d'}\noutputs:\n  out: {file: all.log, format: raw}\n"
                        .formatted(port);
        try (Child relay = Programs.rsyslog(folder, """
                module(load="imptcp")
                module(load="omrelp")
                input(type="imptcp" address="127.0.0.1" port="%d")
                action(type="omrelp" target="127.0.0.1" port="%d" action.resumeRetryCount="-1" action.resumeInterval="1"
                       action.resumeIntervalMax="1" queue.type="LinkedList" queue.size="1000000")
                """.formatted(relayPort, port))) {
            relay.awaitPort(relayPort);
            Path file = Files.createFile(folder.resolve("all.log"));
            AtomicInteger sent = new AtomicInteger();
            for (int kills = 0; kills < 20; kills++) {
                // More than arrives before the kill, so that frames are always on their way.
                Ports.send(relayPort, Numbered.wire(sent.get(), sent.addAndGet(5000)));
                long before = Files.size(file);
                try (Logboom logboom = Logboom.start(folder, config)) {
                    logboom.await("more records", () -> Files.size(file) > before + 50_000);
                }
            }
            try (Logboom logboom = Logboom.start(folder, config)) {
                logboom.await(
                        "every record", () -> numbersIn(Files.readString(file)).cardinality() == sent.get());
                assertThat(numbersIn(Files.readString(file)).nextClearBit(0)).isEqualTo(100_000);
            }
        }
    }

    private static BitSet numbersIn(String text) {
        BitSet numbers = new BitSet();
        NUMBER.matcher(text).results().forEach(number -> numbers.set(Integer.parseInt(number.group(1))));
        return numbers;
    }

    /** A killed process leaves its unsynced pages behind, so only the system calls show what a power cut would do. */
    @Test
    void noFrameIsAcknowledgedBeforeEveryOutputHasSyncedIt() throws IOException {
        assumeTrue(Programs.canUse("strace"));
        List<String> strace = List.of(
                "strace -D -f --seccomp-bpf -y -s 1000000 -o trace -e trace=write,writev,pwrite64,sendto,sendmsg,fsync,fdatasync"
                        .split(" "));
        String config = "inputs:\n  " + INPUT
                + "\noutputs:\n  one: {file: one.log}\n  many: {file: 'hosts/{host}.log', format: raw}\n";
        int records = 3000;
        try (Logboom logboom = Logboom.start(folder, config, strace, Map.of())) {
            try (RelpClient client = open(logboom)) {
                for (int number = 2; number < records + 2; number++) {
                    client.send(RelpClient.frame(number, "syslog", Numbered.line(number)));
                    // Keeps a window open, so that frames arrive while syncs are under way.
                    if (number >= 130) {
                        client.awaitAcknowledgements(number - 128, number - 128);
                    }
                }
                client.awaitAcknowledgements(records + 2 - 128, records + 1);
            }
            logboom.await(
                    "the last answer in the trace",
                    () -> Files.readString(folder.resolve("trace")).contains(records + 1 + " rsp 6"));
            assertThat(acknowledgedAfterTwoSyncs(logboom.lines("trace"))).isEqualTo(records);
        }
    }

    /** A write counts once it has returned; a sync covers what counted when it began, once it has returned itself. */
    private static int acknowledgedAfterTwoSyncs(List<String> trace) {
        Pattern call = Pattern.compile("^(\\d+) +(\\w+)\\(\\d+<(.*?)>");
        Map<String, BitSet> writtenByFile = new HashMap<>();
        Map<String, Runnable> onReturnByThread = new HashMap<>();
        BitSet syncedInOne = new BitSet();
        BitSet syncedInMany = new BitSet();
        BitSet acknowledged = new BitSet();
        for (String line : trace) {
            Matcher begun = call.matcher(line);
            if (begun.find() && begun.group(3).endsWith(".log")) {
                BitSet written = writtenByFile.computeIfAbsent(begun.group(3), _ -> new BitSet());
                BitSet synced = begun.group(3).endsWith("one.log") ? syncedInOne : syncedInMany;
                BitSet covered = (BitSet) written.clone();
                onReturnByThread.put(
                        begun.group(1),
                        begun.group(2).endsWith("sync") ? () -> synced.or(covered) : () -> written.or(numbersIn(line)));
            }
            Pattern.compile("(\\d+) rsp 6 200 OK")
                    .matcher(line)
                    .results()
                    .map(answer -> Integer.parseInt(answer.group(1)))
                    .forEach(number -> {
                        assertThat(syncedInOne.get(number) && syncedInMany.get(number))
                                .as("record %d is synced", number)
                                .isTrue();
                        acknowledged.set(number);
                    });
            Runnable onReturn =
                    line.endsWith("<unfinished ...>") ? null : onReturnByThread.remove(line.split(" ", 2)[0]);
            if (onReturn != null) {
                onReturn.run();
            }
        }
        return acknowledged.cardinality();
    }
}
