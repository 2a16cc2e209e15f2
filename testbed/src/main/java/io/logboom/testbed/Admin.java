package io.logboom.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A client of the admin endpoint of a running logboom. */
public final class Admin {
    public record Response(int code, String head, String body) {}

    private Admin() {}

    public static Response get(Logboom logboom, String path) throws IOException {
        return exchange(logboom.adminPort(), "GET " + path + " HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n");
    }

    public static JsonNode status(Logboom logboom) throws IOException {
        return Json.parse(get(logboom, "/status.json").body());
    }

    /** Each series, labels and all, with its value. */
    public static Map<String, Double> metrics(Logboom logboom) throws IOException {
        return get(logboom, "/metrics")
                .body()
                .lines()
                .filter(line -> !line.startsWith("#"))
                .collect(Collectors.toMap(
                        line -> line.substring(0, line.lastIndexOf(' ')),
                        line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1))));
    }

    public static Response exchange(int port, String request) throws IOException {
        try (Socket socket = Ports.connect(port)) {
            socket.getOutputStream().write(request.getBytes(UTF_8));
            String[] parts = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
            return new Response(Integer.parseInt(parts[0].split(" ", -1)[1]), parts[0], parts[1]);
        }
    }
}
