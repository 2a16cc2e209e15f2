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

/** A receiver, set up for one workload. */
sealed interface Contender {
    String name();

    default boolean isLogboom() {
        return this instanceof Ours || this instanceof Baseline;
    }

    /** Returns once it listens. */
    Child start(Venue venue) throws IOException;

    /** Default settings, but for the input's and the outputs' lines. */
    record Ours(String input, String outputs) implements Contender {
        @Override
        public String name() {
            return "logboom";
        }

        String config(Venue venue) {
            return venue.fill("inputs:\n  race:\n" + input.indent(4) + "outputs:\n" + outputs.indent(2), Map.of());
        }

        @Override
        public Child start(Venue venue) throws IOException {
            return Logboom.start(venue.folder(), config(venue), List.of(), Map.of());
        }
    }

    /** logboom on another workload, to show what a feature costs. */
    record Baseline(Workload workload) implements Contender {
        @Override
        public String name() {
            return "logboom, " + workload.name();
        }

        @Override
        public Child start(Venue venue) throws IOException {
            return workload.ours().start(venue);
        }
    }

    /** {@code more} is added to its config, and holds at least the input. */
    record Rsyslog(String queue, String ruleset, String more) implements Contender {
        /** Which queue is faster depends on the workload and the machine, so both run. */
        static List<Contender> both(String ruleset, String more) {
            return List.of(new Rsyslog("Direct", ruleset, more), new Rsyslog("FixedArray", ruleset, more));
        }

        static String input(String type, String parameters) {
            return "input(type=\"%s\" address=\"127.0.0.1\" port=\"@PORT@\" ruleset=\"@RULESET@\" %s)\n"
                    .formatted(type, parameters);
        }

        static String tcp(String parameters) {
            return input("imptcp", "socketBacklog=\"4096\" " + parameters);
        }

        @Override
        public String name() {
            return "rsyslog " + queue;
        }

        @Override
        public Child start(Venue venue) throws IOException {
            String config = venue.fill(resource("rsyslog.conf") + more, Map.of("QUEUE", queue, "RULESET", ruleset));
            return listening(Programs.rsyslog(venue.folder(), config), venue);
        }
    }

    /** {@code path} is what follows the source in its log statement. */
    record SyslogNg(int connections, String sourceOptions, String path) implements Contender {
        @Override
        public String name() {
            return "syslog-ng";
        }

        @Override
        public Child start(Venue venue) throws IOException {
            int slots = Math.max(16, 2 * connections);
            Map<String, String> own = Map.of(
                    "CONNECTIONS",
                    String.valueOf(slots),
                    "WINDOW",
                    String.valueOf(Math.max(160_000, 100 * slots)),
                    "SOURCE",
                    sourceOptions,
                    "PATH",
                    path);
            return listening(Programs.syslogNg(venue.folder(), venue.fill(resource("syslog-ng.conf"), own)), venue);
        }
    }

    /** No receiver, but the most that the machine allows one: see {@link CopyLoop}. */
    record Limit(double bytesOutPerByteIn) implements Contender {
        @Override
        public String name() {
            return "read and write only";
        }

        @Override
        public Child start(Venue venue) throws IOException {
            List<String> command = Programs.java(
                    CopyLoop.class.getName(),
                    String.valueOf(venue.port()),
                    venue.out().resolve("all.log").toString(),
                    String.valueOf(bytesOutPerByteIn));
            Child loop = new Child(venue.folder(), command, Map.of());
            loop.awaitPort(venue.port());
            return loop;
        }
    }

    /** Asks the kernel, since a trial connection would not do for UDP. */
    private static Child listening(Child child, Venue venue) {
        String bound = ":%04X 00000000:0000".formatted(venue.port());
        child.await(
                "its port",
                () -> (Files.readString(Path.of("/proc/net/tcp")) + Files.readString(Path.of("/proc/net/udp")))
                        .contains(bound));
        return child;
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = requireNonNull(Contender.class.getResourceAsStream("/peers/" + name))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
