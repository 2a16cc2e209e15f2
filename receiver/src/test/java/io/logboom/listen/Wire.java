package io.logboom.listen;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.testbed.Child;
import io.logboom.testbed.Json;
import io.logboom.testbed.Logboom;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sender's side of a test. All of 127.0.0.0/8 is loopback, so senders can have addresses of their own. */
final class Wire {
    static final int PATIENCE_MILLIS = (int) Child.PATIENCE.toMillis();

    private Wire() {}

    /** The inputs, one on each line, write JSON to all.log. */
    static String config(String inputs) {
        return "inputs:\n" + inputs.indent(2) + "outputs:\n  out: {file: all.log}\n";
    }

    static Socket connect(String from, int port) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port, InetAddress.getByName(from), 0);
        socket.setSoTimeout(PATIENCE_MILLIS);
        return socket;
    }

    /** Each character stands for one byte. */
    static void write(Socket socket, String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(ISO_8859_1));
    }

    /** Sends, and waits until logboom has closed its side too. */
    static void deliver(String from, int port, String text) throws IOException {
        try (Socket socket = connect(from, port)) {
            write(socket, text);
            socket.shutdownOutput();
            awaitClose(socket);
        } catch (SocketException e) {
            // A refused sender may be reset at any point.
        }
    }

    static void awaitClose(Socket socket) throws IOException {
        try {
            socket.getInputStream().readAllBytes();
        } catch (SocketException e) {
            // A reset is a close too.
        }
    }

    /** Each record's values of these fields, joined by spaces. */
    static List<String> fields(List<String> lines, String... names) {
        return Json.parseAll(lines).stream()
                .map(record -> Stream.of(names)
                        .map(name -> record.path(name).asString("-"))
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    static long turnedAway(Logboom logboom, String reason) throws IOException {
        return metric(logboom, "logboom_\\w*turned_away_total\\{.*\"" + reason + "\".*");
    }

    /** The sum of the series that match. */
    static long metric(Logboom logboom, String series) throws IOException {
        try (InputStream page = URI.create("http://127.0.0.1:" + logboom.adminPort() + "/metrics")
                .toURL()
                .openStream()) {
            return Pattern.compile("(?m)^" + series + " (\\S+)$")
                    .matcher(new String(page.readAllBytes(), UTF_8))
                    .results()
                    .mapToLong(sample -> (long) Double.parseDouble(sample.group(1)))
                    .sum();
        }
    }

    static <T> Future<T> inBackground(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread.ofPlatform().daemon().start(task);
        return task;
    }
}
