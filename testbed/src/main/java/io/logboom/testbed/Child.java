package io.logboom.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.awaitility.Awaitility;

/** A process of ours, with its two output streams in files. Closing kills it. */
public class Child implements AutoCloseable {
    public static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Process process;
    private final Path out;
    private final Path err;

    /** Runs in {@code folder}, where it also keeps the output. */
    public Child(Path folder, List<String> command, Map<String, String> environment) throws IOException {
        Path kept = Files.createDirectories(folder.resolve(".processes"));
        out = Files.createTempFile(kept, "out", null);
        err = Files.createTempFile(kept, "err", null);
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().remove("JOURNAL_STREAM");
        builder.environment().putAll(environment);
        process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    }

    /** Runs a command to its end, with {@code input} as its standard input. */
    public static Child run(Path folder, byte[] input, List<String> command) throws IOException {
        Child child = new Child(folder, command, Map.of());
        try (OutputStream stdin = child.process.getOutputStream()) {
            stdin.write(input);
        }
        child.exitCode();
        return child;
    }

    public static Child run(Path folder, String... command) throws IOException {
        return run(folder, new byte[0], List.of(command));
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public String out() {
        return read(out);
    }

    /** Its standard error so far. */
    public String log() {
        return read(err);
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits for a condition, and fails with the log if the process ends first or it takes too long. */
    public void await(String what, Callable<Boolean> condition) {
        try {
            Awaitility.await(what)
                    .atMost(PATIENCE)
                    .pollInterval(Duration.ofMillis(5))
                    .until(() -> {
                        boolean wasAlive = isAlive();
                        boolean met = condition.call();
                        if (!met && !wasAlive) {
                            throw new IllegalStateException("the process has ended");
                        }
                        return met;
                    });
        } catch (RuntimeException e) {
            throw new IllegalStateException("waited in vain for " + what + ". The log:\n" + log(), e);
        }
    }

    public void awaitLog(String text) {
        await("\"" + text + "\" in the log", () -> log().contains(text));
    }

    public void awaitPort(int port) {
        await("port " + port, () -> Ports.isListening(port));
    }

    /** Sends a signal such as HUP, STOP or CONT. */
    public void signal(String name) throws IOException {
        new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid())
                .start()
                .onExit()
                .join();
    }

    /** Waits for its end. */
    public int exitCode() {
        try {
            return process.onExit()
                    .orTimeout(2 * PATIENCE.toSeconds(), TimeUnit.SECONDS)
                    .join()
                    .exitValue();
        } catch (CompletionException e) {
            process.destroyForcibly();
            throw new IllegalStateException("the process did not end. The log:\n" + log(), e);
        }
    }

    /** SIGTERM; returns the exit code. */
    public int stop() {
        process.destroy();
        return exitCode();
    }

    /** SIGKILL. */
    public void kill() {
        process.destroyForcibly();
        exitCode();
    }

    /** User and kernel time of all its threads, in steps of 10 ms. */
    public Duration cpuTime() throws IOException {
        return process.info()
                .totalCpuDuration()
                .orElseThrow(() -> new IOException(
                        "it has exited: " + log().lines().limit(3).toList()));
    }

    /** A figure of {@code /proc/PID/status}, such as VmRSS or VmHWM in KiB, or Threads. */
    public long status(String name) {
        String line = read(Path.of("/proc/" + pid() + "/status"))
                .lines()
                .filter(candidate -> candidate.startsWith(name + ":"))
                .findAny()
                .orElseThrow();
        return Long.parseLong(line.replaceAll("\\D", ""));
    }

    public int openFiles() {
        return requireNonNull(new File("/proc/" + pid() + "/fd").list()).length;
    }

    @Override
    public void close() {
        kill();
    }
}
