package io.logboom.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.testbed.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Numbered records, and configs for one input and one output. */
public final class Numbered {
    private Numbered() {}

    public static String config(String output) {
        return config("", "", output);
    }

    /** {@code input} and {@code output} are entries of a flow mapping. */
    public static String config(String top, String input, String output) {
        return "%s\ninputs:\n  in: {listen: 'tcp://127.0.0.1:0', %s}\noutputs:\n  out: {%s}\n"
                .formatted(top, input, output);
    }

    public static String line(int number) {
        return "<14>Mar 18 08:15:42 host%d app: record %d of a test, with some text to give it length"
                .formatted(number % 10, number);
    }

    public static List<String> lines(int from, int to) {
        return IntStream.range(from, to).mapToObj(Numbered::line).toList();
    }

    public static byte[] wire(int from, int to) {
        return (String.join("\n", lines(from, to)) + "\n").getBytes(UTF_8);
    }

    /** Without AssertJ's listing of both, which for a million lines would be no help. */
    public static void assertSame(List<String> actual, List<String> expected) {
        int differsAt = Arrays.mismatch(actual.toArray(), expected.toArray());
        assertThat(differsAt)
                .as(() -> "%d lines for %d; from there: %s"
                        .formatted(
                                actual.size(),
                                expected.size(),
                                actual.stream().skip(differsAt).limit(3).toList()))
                .isEqualTo(-1);
    }

    /** Sends in the background, for as long as the receiver holds it up. */
    public static CompletableFuture<Void> sendInBackground(int port, byte[] wire) {
        return CompletableFuture.runAsync(
                () -> {
                    try {
                        Ports.send(port, wire);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                task -> Thread.ofPlatform().daemon().start(task));
    }
}
