package io.logboom.bench.race;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.logboom.testbed.Child;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A receiver, set up for one workload. */
record Contender(String name, Starter starter) {
    static final String LOGBOOM = "logboom";

    @FunctionalInterface
    interface Starter {
        /** Returns once it listens. */
        Child start(Venue venue) throws IOException;
    }

    /** Default settings but for the input's and the outputs' lines. */
    static Contender logboom(String input, String outputs) {
        String config = "admin: 127.0.0.1:0\ninputs:\n  race:\n" + input.indent(4) + "outputs:\n" + outputs.indent(2);
        return new Contender(
                LOGBOOM,
                venue -> Logboom.start(
                        venue.folder(),
                        venue.fill(config.replace("admin: 127.0.0.1:0\n", ""), Map.of()),
                        List.of(),
                        Map.of()));
    }

    static List<Contender> rsyslog(String ruleset) {
        return rsyslog(ruleset, rsyslogTcp(""));
    }

    static String rsyslogTcp(String parameters) {
        return "input(type=\"imptcp\" address=\"127.0.0.1\" port=\"@PORT@\" socketBacklog=\"4096\" ruleset=\"@RULESET@\" %s)"
                .formatted(parameters);
    }

    /** Which queue is faster depends on the workload and the machine, so both run. */
    static List<Contender> rsyslog(String ruleset, String input) {
        return Stream.of("Direct", "FixedArray")
                .map(queue -> new Contender("rsyslog " + queue, venue -> {
                    String config = resource("rsyslog.conf") + input + "\n";
                    String filled = venue.fill(config, Map.of("QUEUE", queue, "RULESET", ruleset));
                    return listening(Programs.rsyslog(venue.folder(), filled), venue);
                }))
                .toList();
    }

    /** {@code path} is what follows the source in its log statement. */
    static Contender syslogNg(int connections, String sourceOptions, String path) {
        int slots = Math.max(16, 2 * connections);
        Map<String, String> own = Map.of(
                "CONNECTIONS",
                String.valueOf(slots),
                "WINDOW",
                String.valueOf(Math.max(160_000, 200 * slots)),
                "SOURCE",
                sourceOptions,
                "PATH",
                path);
        return new Contender(
                "syslog-ng",
                venue -> listening(
                        Programs.syslogNg(venue.folder(), venue.fill(resource("syslog-ng.conf"), own)), venue));
    }

    private static Child listening(Child child, Venue venue) {
        String bound = "0100007F:%04X ".formatted(venue.port());
        child.await(
                "its port",
                () -> (Files.readString(Path.of("/proc/net/tcp")) + Files.readString(Path.of("/proc/net/udp")))
                        .contains(bound + "00000000:0000"));
        return child;
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = requireNonNull(Contender.class.getResourceAsStream("/peers/" + name))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
