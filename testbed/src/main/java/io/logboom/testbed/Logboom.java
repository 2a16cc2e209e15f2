package io.logboom.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code ./logboom run}, in a folder that holds its config. */
public final class Logboom extends Child {
    public static final String CONFIG = "logboom.yaml";

    /** Under test, a buffer that is never released is reported in the log, and fails {@link #close}. The
     * processes are too short-lived for the second compiler to repay its time. */
    private static final Map<String, String> TEST_ENVIRONMENT =
            Map.of("LOGBOOM_JAVA_OPTS", "-Dio.netty.leakDetection.level=paranoid -XX:TieredStopAtLevel=1");

    private static final Pattern NAMES_ADMIN = Pattern.compile("(?m)^admin:|\"admin\" *:");
    private static final String FREE_ADMIN = "\"admin\": \"127.0.0.1:0\"";

    private final Path folder;

    private Logboom(Path folder, List<String> command, Map<String, String> environment) throws IOException {
        super(folder, command, environment);
        this.folder = folder;
    }

    /** Returns once it is ready. Let inputs listen on port 0, and ask {@link #port}. */
    public static Logboom start(Path folder, String config) throws IOException {
        return start(folder, config, List.of(), TEST_ENVIRONMENT);
    }

    /** {@code wrapper} is a command that ends by exec-ing its arguments, such as {@code prlimit}. */
    public static Logboom start(Path folder, String config, List<String> wrapper, Map<String, String> environment)
            throws IOException {
        writeConfig(folder, config);
        List<String> command = new ArrayList<>(wrapper);
        command.addAll(commandLine("run", "--config", CONFIG));
        Logboom logboom = new Logboom(folder, command, environment);
        try {
            logboom.awaitLog("INFO Ready");
        } catch (RuntimeException e) {
            logboom.kill();
            throw e;
        }
        return logboom;
    }

    /** Unless the config names an admin address it is given a free port, so that tests can run side by side. */
    public static void writeConfig(Path folder, String config) throws IOException {
        String complete;
        if (NAMES_ADMIN.matcher(config).find()) {
            complete = config;
        } else if (config.startsWith("{")) {
            complete = "{" + FREE_ADMIN + ", " + config.substring(1);
        } else {
            // At the end, so that the lines keep their numbers.
            complete = config + "\n" + FREE_ADMIN + "\n";
        }
        Files.writeString(folder.resolve(CONFIG), complete);
    }

    public static List<String> commandLine(String... arguments) {
        return Stream.concat(Stream.of(Checkout.root().resolve("logboom").toString()), Stream.of(arguments))
                .toList();
    }

    /** Runs another command to its end. */
    public static Child command(Path folder, String... arguments) throws IOException {
        return Child.run(folder, new byte[0], commandLine(arguments));
    }

    /** Runs a command that talks to this service. */
    public Child ask(String command, String... arguments) throws IOException {
        return command(
                folder,
                Stream.concat(Stream.of(command, "--config", CONFIG), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    /** Writes the config and sends SIGHUP. Returns whether it was accepted. */
    public boolean tryReload(String config) throws IOException {
        int from = log().length();
        writeConfig(folder, config);
        signal("HUP");
        await("the reload", () -> Stream.of("Reloaded", "Not reloaded").anyMatch(log().substring(from)::contains));
        return log().substring(from).contains("Reloaded");
    }

    public void reload(String config) throws IOException {
        if (!tryReload(config)) {
            throw new IOException(
                    "the reload was refused: " + log().lines().toList().getLast());
        }
    }

    /** The port that an input has bound. */
    public int port(String input) {
        return lastPortAfter("Input " + Pattern.quote(input) + " is listening on ");
    }

    public int adminPort() {
        return lastPortAfter("Admin endpoint is listening on ");
    }

    private int lastPortAfter(String words) {
        Matcher matcher = Pattern.compile(words + "\\S*:(\\d+)").matcher(log());
        return Integer.parseInt(matcher.results().toList().getLast().group(1));
    }

    /** Waits until a file has at least this many whole lines, and returns all that it has. */
    public List<String> awaitLines(String file, int count) {
        await(count + " lines in " + file, () -> lines(file).size() >= count);
        return lines(file);
    }

    /** The whole lines of a file in its folder; none if there is no such file. */
    public List<String> lines(String file) {
        try {
            String text = new String(Files.readAllBytes(folder.resolve(file)), UTF_8);
            List<String> parts = List.of(text.split("\n", -1));
            return parts.subList(0, parts.size() - 1);
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        super.close();
        if (log().contains("LEAK:") || log().contains("nternal error")) {
            throw new IllegalStateException("logboom reported a fault of its own:\n" + log());
        }
    }
}
