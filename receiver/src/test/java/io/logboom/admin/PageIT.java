package io.logboom.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logboom.testbed.Logboom;
import io.logboom.testbed.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageIT {
    private static final String HTML = "<img/src=x/onerror=alert(1)><b>bold</b>";
    private static final String ADDRESSES = "#senders td:first-child";
    private static final String CONFIG = """
            inputs:
              in: {listen: "tcp://127.0.0.1:0"}
            outputs:
              out: {file: out.log}
            """;

    @TempDir
    Path folder;

    private static void send(Logboom logboom, String source, String host, int records) throws IOException {
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), logboom.port("in"), InetAddress.ofLiteral(source), 0)) {
            socket.getOutputStream()
                    .write(("<14>1 - " + host + " app - - - private words\n")
                            .repeat(records)
                            .getBytes(UTF_8));
        }
    }

    @Test
    void followsTheServiceFromIdleToTrouble() throws IOException {
        assumeTrue(Programs.canUse("chromedriver"));
        try (Logboom logboom = SmallDisk.start(folder, CONFIG);
                Browser browser = new Browser(folder)) {
            String origin = "http://127.0.0.1:" + logboom.adminPort() + "/";
            browser.open(origin);
            browser.await("the first status", () -> browser.texts("#verdict").contains("Healthy"));
            assertThat(browser.texts(ADDRESSES)).containsExactly("Nothing has been received yet.");

            send(logboom, "127.0.0.10", "web-1", 300);
            send(logboom, "127.0.0.9", HTML, 2);
            send(logboom, "127.0.0.2", "db-1", 30);
            browser.await("three senders", () -> browser.texts(ADDRESSES).size() == 3);
            assertThat(browser.texts("#senders td")).contains(HTML);
            assertThat(browser.texts("main img, main b")).isEmpty();
            assertThat(browser.texts("body").getFirst()).doesNotContain("private");

            browser.click("#senders th:nth-child(5) button");
            assertThat(browser.texts(ADDRESSES)).containsExactly("127.0.0.10", "127.0.0.2", "127.0.0.9");
            browser.click("#senders th:first-child button");
            assertThat(browser.texts(ADDRESSES)).containsExactly("127.0.0.2", "127.0.0.9", "127.0.0.10");
            browser.click("#senders th:first-child button");
            assertThat(browser.texts(ADDRESSES)).containsExactly("127.0.0.10", "127.0.0.9", "127.0.0.2");
            browser.type("#find", "DB");
            browser.await("the search", () -> browser.texts(ADDRESSES).equals(List.of("127.0.0.2")));
            browser.await(
                    "a rise in the chart",
                    () -> browser.evaluate("document.querySelector('#rate-chart path').getBBox().height > 0")
                            .asBoolean());

            browser.click("#rate-chart");
            browser.await(
                    "the pointer's readout", () -> browser.texts("text.readout").size() == 1);

            SmallDisk.fill(logboom);
            browser.await("the trouble", () -> browser.texts("#verdict").contains("Not ready"));
            assertThat(browser.texts("#troubles li"))
                    .singleElement()
                    .asString()
                    .contains("out is blocked", "File too large");
            assertThat(browser.complaints()).isEmpty();
            assertThat(browser.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)"))
                    .isNotEmpty()
                    .allMatch(url -> url.asString().startsWith(origin));

            SmallDisk.free(folder, logboom);
            browser.await("the recovery", () -> browser.texts("#verdict").contains("Healthy"));
            logboom.stop();
            browser.await("the loss", () -> browser.texts("#verdict").contains("Unreachable"));
        }
    }
}
