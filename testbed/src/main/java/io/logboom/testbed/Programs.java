package io.logboom.testbed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the other programs that tests and races use. {@code scripts/install-peers.sh} installs them. */
public final class Programs {
    /** Debian's syslog-ng conflicts with rsyslog, so it is unpacked here instead of installed. */
    private static final Path UNPACKED = Path.of(System.getProperty("user.home"), ".cache/logboom/syslog-ng");

    private Programs() {}

    /** Tests skip what needs a missing program, except in CI, where that is an error. */
    public static boolean canUse(String name) {
        return System.getenv("CI") != null || find(name).isPresent();
    }

    public static String path(String name) {
        return find(name)
                .orElseThrow(() -> new IllegalStateException(name + " is missing. Run scripts/install-peers.sh"))
                .toString();
    }

    private static Optional<Path> find(String name) {
        String folders =
                String.join(":", System.getenv("PATH"), "/usr/sbin", UNPACKED + "/usr/sbin", UNPACKED + "/usr/bin");
        return Stream.of(folders.split(":"))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** The command for another JVM, with this one's class path. */
    public static List<String> java(String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return Stream.concat(Stream.of(java, "-cp", System.getProperty("java.class.path")), Stream.of(arguments))
                .toList();
    }

    public static Child rsyslog(Path folder, String config) throws IOException {
        Path file = Files.writeString(Files.createTempFile(folder, "rsyslog", ".conf"), config);
        return new Child(folder, List.of(path("rsyslogd"), "-n", "-iNONE", "-f", file.toString()), Map.of());
    }

    public static Child syslogNg(Path folder, String config) throws IOException {
        String file = Files.writeString(Files.createTempFile(folder, "syslog-ng", ".conf"), config)
                .toString();
        List<String> command = new ArrayList<>(List.of(path("syslog-ng"), "-F", "--no-caps", "-f", file));
        command.addAll(
                List.of("-R", file + ".persist", "-p", file + ".pid", "-c", "syslog-ng.ctl", "--fd-limit=20000"));
        if (Files.isDirectory(UNPACKED)) {
            command.add("--module-path=" + unpackedModules());
        }
        return new Child(folder, command, libraryPath());
    }

    /** Runs syslog-ng's load generator to its end. */
    public static Child loggen(Path folder, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(path("loggen")));
        command.addAll(List.of(arguments));
        Child loggen = new Child(folder, command, libraryPath());
        loggen.exitCode();
        return loggen;
    }

    private static Map<String, String> libraryPath() {
        return Map.of("LD_LIBRARY_PATH", UNPACKED + "/usr/lib/syslog-ng");
    }

    private static Path unpackedModules() throws IOException {
        try (Stream<Path> entries = Files.list(UNPACKED.resolve("usr/lib/syslog-ng"))) {
            return entries.filter(Files::isDirectory).findAny().orElseThrow();
        }
    }
}
