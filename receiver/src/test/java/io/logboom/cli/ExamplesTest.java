package io.logboom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.config.Config;
import io.logboom.config.ConfigException;
import io.logboom.route.Route;
import io.logboom.testbed.Checkout;
import io.logboom.testbed.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Feeds each example its sample. */
class ExamplesTest {
    private static List<String> written(String example, String output) throws IOException, ConfigException {
        Path folder = Checkout.root().resolve("examples").resolve(example);
        Config config = Config.parse(Files.readString(folder.resolve("logboom.yaml")), folder);
        assertThat(config.notes()).isEmpty();
        return Previews.text(config, output, Files.readAllBytes(folder.resolve("sample.log")), 1000)
                .lines()
                .toList();
    }

    @Test
    void centralSyslog() throws Exception {
        assertThat(written("central-syslog", "hosts"))
                .hasSize(3)
                .contains("2026-03-03T10:00:01.000000Z db-1 err backup: login refused for user=backup password=***");
        assertThat(Json.field(written("central-syslog", "urgent"), "app")).containsExactly("backup", "kernel");
    }

    @Test
    void syslogToKafka() throws Exception {
        List<String> values = written("syslog-to-kafka", "stream");
        assertThat(Json.field(values, "app")).containsExactly("sshd", "filter");
        assertThat(Json.field(values, "site")).containsOnly("berlin");
        assertThat(Json.field(values, "id")).doesNotHaveDuplicates();
    }

    @Test
    void javaApplications() throws Exception {
        assertThat(Json.field(written("java-applications", "apps"), "exception"))
                .containsExactlyInAnyOrder("", "", "", "java.lang.IllegalStateException");
        assertThat(written("java-applications", "exceptions"))
                .hasSize(6)
                .endsWith("\tat com.example.shop.Db.query(Db.java:88)", "\t... 1 more")
                .first()
                .asString()
                .endsWith("app-1 shop: ERROR order 1002 failed");
    }

    @Test
    void jsonApplications() throws Exception {
        List<String> errors = written("json-applications", "errors");
        assertThat(Json.field(errors, "ext_level")).containsExactly("warn", "error");
        assertThat(Json.field(errors, "timestamp")).startsWith("2026-03-03T10:00:02.000000Z");
        List<String> rest = written("json-applications", "rest");
        assertThat(Json.field(rest, "ext_level")).containsExactly("info", "");
        assertThat(Json.field(rest, "message").getFirst()).endsWith("\"card\":\"***\"}");
    }

    @Test
    void splunkProps() throws Exception {
        List<String> events = written("splunk-props", "events");
        assertThat(Json.field(events, "timestamp"))
                .containsExactly(
                        "2026-03-03T10:00:00.120000Z", "2026-03-03T10:00:01.500000Z", "2026-03-03T10:00:02.000000Z");
        assertThat(Json.field(events, "message").get(1)).endsWith("slow query:\n  SELECT *\n  FROM orders");
    }

    @Test
    void heidgaf() throws Exception {
        List<JsonNode> packets = Json.parseAll(written("heidgaf", "prefilter"));
        assertThat(packets)
                .map(packet -> packet.findValuesAsString("client_ip"))
                .containsExactly(List.of("192.0.2.12", "192.0.2.77"), List.of("2001:db8::7"));
        assertThat(Json.field(written("heidgaf", Route.DEAD_LETTERS), "failure"))
                .containsExactly("invalid: client_ip: must be an IP address");
    }
}
