package io.logboom.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logboom.testbed.Child;
import io.logboom.testbed.Json;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import io.logboom.testbed.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroupingIT {
    @TempDir
    Path folder;

    private Logboom start(String multiline) throws IOException {
        return Logboom.start(folder, """
                admin: 127.0.0.1:0
                inputs:
                  in: {listen: "tcp://127.0.0.1:0", unescape: true, multiline: %s}
                outputs:
                  out: {file: all.log, when: {app: shop}}
                """.formatted(multiline));
    }

    @Test
    void tracesThatARelayInterleavesComeOutWhole() throws IOException {
        assumeTrue(Programs.canUse("rsyslogd"));
        List<String> expected = new ArrayList<>();
        List<Iterator<String>> processes = new ArrayList<>();
        for (String name : PresetTest.traces()) {
            String trace = PresetTest.trace(name);
            String event = PresetTest.opensByItself(trace) ? trace : "it failed\n" + trace;
            String header = "<11>1 2026-03-03T10:00:00Z web-%d shop %d - - "
                    .formatted(expected.size() % 4, expected.size() / 4);
            processes.add(event.lines().map(line -> header + line + "\n").iterator());
            expected.add(event);
        }
        StringBuilder wire = new StringBuilder();
        for (Random random = new Random(3); !processes.isEmpty(); processes.removeIf(lines -> !lines.hasNext())) {
            wire.append(processes.get(random.nextInt(processes.size())).next());
        }
        int relayPort = Ports.free();
        try (Logboom logboom = start("{max_age: 3s, preset: " + PresetTest.ALL + "}");
                Child relay = Programs.rsyslog(folder, """
                        module(load="imtcp")
                        main_queue(queue.workerThreads="1")
                        input(type="imtcp" address="127.0.0.1" port="%d")
                        action(type="omfwd" target="127.0.0.1" port="%d" protocol="tcp" template="RSYSLOG_SyslogProtocol23Format")
                        """.formatted(relayPort, logboom.port("in")))) {
            relay.awaitPort(relayPort);
            Ports.send(relayPort, wire.toString().getBytes(UTF_8));
            // The relay's connection stays open, so it is the timeout that sends them.
            assertThat(Json.field(logboom.awaitLines("all.log", expected.size()), "message"))
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    @Test
    void aReloadKeepsOpenGroupsAndAStopSendsThem() throws IOException {
        String header = "<14>1 - web shop 1 - - ";
        try (Logboom logboom = start("{start: '^S', max_age: 1h}");
                Socket socket = new Socket(InetAddress.getLoopbackAddress(), logboom.port("in"))) {
            socket.getOutputStream().write((header + "S1\n" + header + "S2\n").getBytes(UTF_8));
            logboom.awaitLines("all.log", 1);
            assertThat(logboom.ask("reload").exitCode()).isZero();
            socket.getOutputStream().write((header + "more\n").getBytes(UTF_8));
            assertThat(logboom.stop()).isZero();
            assertThat(Json.field(logboom.lines("all.log"), "message")).containsExactly("S1", "S2\nmore");
        }
    }
}
