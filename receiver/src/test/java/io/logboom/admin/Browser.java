package io.logboom.admin;

import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.testbed.Child;
import io.logboom.testbed.Json;
import io.logboom.testbed.Ports;
import io.logboom.testbed.Programs;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import tools.jackson.databind.JsonNode;

/** Headless Chromium, driven through ChromeDriver's WebDriver protocol. */
final class Browser implements AutoCloseable {
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Child driver;
    private final String session;

    Browser(Path folder) throws IOException {
        int port = Ports.free();
        driver = new Child(folder, List.of(Programs.path("chromedriver"), "--port=" + port), Map.of());
        driver.awaitPort(port);
        List<String> flags = new ArrayList<>(List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage"));
        if (System.getProperty("user.name").equals("root")) {
            flags.add("--no-sandbox"); // Chromium will not start as root otherwise.
        }
        Map<String, Object> wishes = Map.of(
                "goog:chromeOptions", Map.of("binary", Programs.path("chromium"), "args", flags),
                "goog:loggingPrefs", Map.of("browser", "WARNING"));
        String sessions = "http://127.0.0.1:" + port + "/session";
        session = sessions + "/"
                + call("POST", sessions, Map.of("capabilities", Map.of("alwaysMatch", wishes)))
                        .path("sessionId")
                        .asString();
    }

    void open(String url) {
        call("POST", session + "/url", Map.of("url", url));
    }

    JsonNode evaluate(String expression) {
        return call("POST", session + "/execute/sync", Map.of("script", "return " + expression, "args", List.of()));
    }

    List<String> texts(String selector) {
        return evaluate("[...document.querySelectorAll(`" + selector + "`)].map(node => node.textContent)")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }

    void click(String selector) {
        call("POST", element(selector) + "/click", Map.of());
    }

    void type(String selector, String text) {
        call("POST", element(selector) + "/value", Map.of("text", text));
    }

    /** The console's warnings and errors, the content security policy's among them. */
    JsonNode complaints() {
        return call("POST", session + "/se/log", Map.of("type", "browser"));
    }

    void await(String what, Callable<Boolean> condition) {
        driver.await(what, condition);
    }

    private String element(String selector) {
        JsonNode found = call("POST", session + "/element", Map.of("using", "css selector", "value", selector));
        return session + "/element/" + found.iterator().next().asString();
    }

    private JsonNode call(String method, String url, Map<String, ?> body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .method(method, HttpRequest.BodyPublishers.ofString(Json.MAPPER.writeValueAsString(body)))
                .build();
        HttpResponse<String> response =
                http.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return Json.parse(response.body()).path("value");
    }

    @Override
    public void close() {
        try (driver;
                http) {
            call("DELETE", session, Map.of());
        }
    }
}
