package io.logboom.packing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.testbed.Broker;
import io.logboom.testbed.Checkout;
import io.logboom.testbed.Disk;
import io.logboom.testbed.Json;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The heiDGAF example, with a real broker. */
class HeidgafIT {
    private static final String DEAD_LETTERS = "data/dead-letter/dead-letter.jsonl";
    private static final int LINES = 5000;

    @TempDir
    static Path brokerFolder;

    private static Broker broker;

    @TempDir
    Path folder;

    @BeforeAll
    static void startBroker() throws IOException {
        broker = new Broker(brokerFolder, Broker.QUICK_START);
        broker.start();
    }

    @AfterAll
    static void stopBroker() {
        broker.close();
    }

    private static String config(String topic, String packets) throws IOException {
        return Files.readString(Checkout.root().resolve("examples/heidgaf/logboom.yaml"))
                .replaceFirst("listen: .*", "listen: tcp://127.0.0.1:0")
                .replaceFirst("kafka: .*", "kafka: {bootstrap: '%s', topic: %s}".formatted(broker.bootstrap(), topic))
                .replaceFirst("packets: \\{.*", "packets: " + packets);
    }

    private static String domain(int number) {
        return "n" + number + ".example.com";
    }

    private static String lines(int count, int subnets) {
        Random random = new Random(3);
        return IntStream.range(0, count)
                .mapToObj(i -> {
                    int subnet = random.nextInt(subnets);
                    String client = subnet % 5 == 0
                            ? "2001:db8:%x::%x".formatted(subnet, i)
                            : "10.%d.%d.%d".formatted(subnet / 256, subnet % 256, i % 256);
                    return "2026-03-03T10:00:%02d.%06dZ NOERROR %s 192.0.2.53 %s A 203.0.113.9 96b\n"
                            .formatted(random.nextInt(60), random.nextInt(1_000_000), client, domain(i));
                })
                .collect(Collectors.joining());
    }

    /** Checks each packet, and counts how many hold each domain. */
    private static Map<String, Long> appearances(String topic) {
        List<String> domains = new ArrayList<>();
        broker.consume(topic, message -> {
            JsonNode packet = Json.parse(new String(message.value(), UTF_8));
            assertThat(packet.propertyNames()).containsExactly("batch_id", "begin_timestamp", "end_timestamp", "data");
            List<String> stamps = column(packet, "timestamp");
            assertThat(stamps)
                    .isSorted()
                    .startsWith(packet.get("begin_timestamp").asString())
                    .endsWith(packet.get("end_timestamp").asString());
            assertThat(column(packet, "subnet_id")).containsOnly(new String(message.key(), UTF_8));
            domains.addAll(column(packet, "domain_name"));
        });
        return domains.stream().collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
    }

    private static List<String> column(JsonNode packet, String field) {
        return packet.get("data")
                .valueStream()
                .map(record -> record.get(field).asString())
                .toList();
    }

    private static void assertEachLineAppears(String topic, Long... times) {
        Map<String, Long> appearances = appearances(topic);
        assertThat(IntStream.range(0, LINES).mapToObj(HeidgafIT::domain).filter(name -> !appearances.containsKey(name)))
                .isEmpty();
        assertThat(appearances).hasSize(LINES);
        assertThat(appearances.values().stream().distinct()).containsOnly(times);
    }

    @Test
    void everyValidLineIsInOnePacketAndEveryOtherIsADeadLetter() throws IOException {
        broker.createTopic("once", 3);
        String good = lines(1, 2).replace("n0.", "other.");
        String invalid = good.replace("NOERROR", "REFUSED")
                + good.replace("192.0.2.53", "192.0.2.530")
                + good.replace("-03T", "-33T")
                + good.replace(" 96b", "");
        try (Logboom logboom = Logboom.start(folder, config("once", "{size: 10, timeout: 1h}"))) {
            Ports.send(logboom.port("dns"), lines(LINES, 400) + invalid);
            assertThat(Json.field(logboom.awaitLines(DEAD_LETTERS, 4), "failure"))
                    .containsExactly(
                            "invalid: status_code: must be one of NOERROR, NXDOMAIN",
                            "invalid: dns_server_ip: must be an IP address",
                            "invalid: time: must be a time in the given format",
                            "invalid: message: must have 8 columns, and has too few");
            logboom.await("a full packet", () -> broker.count("once") > 0);
            assertThat(logboom.stop()).isZero();
            assertThat(logboom.log()).doesNotContain("for the next start");
        }
        assertEachLineAppears("once", 1L);
    }

    @Test
    void withOverlapALineIsInAtMostTwoPackets() throws IOException {
        broker.createTopic("twice", 3);
        try (Logboom logboom = Logboom.start(folder, config("twice", "{size: 10, timeout: 2s, overlap: true}"))) {
            Ports.send(logboom.port("dns"), lines(LINES, 400));
            logboom.await("the timeout", () -> appearances("twice").size() == LINES);
        }
        assertEachLineAppears("twice", 1L, 2L);
    }

    @Test
    void aKillWithPacketsOpenLosesNothing() throws IOException {
        broker.createTopic("killed", 3);
        String config = config("killed", "{size: 15, timeout: 1h}");
        try (Logboom logboom = Logboom.start(folder, config)) {
            Ports.send(logboom.port("dns"), lines(LINES, 400));
            logboom.await(
                    "the last line in the spool",
                    () -> Disk.textBelow(folder.resolve("data")).contains(domain(LINES - 1)));
            logboom.await("a full packet", () -> broker.count("killed") > 0);
            logboom.kill();
        }
        assertThat(appearances("killed")).hasSizeBetween(1, LINES / 2);
        try (Logboom logboom = Logboom.start(folder, config.replace("1h", "1s"))) {
            logboom.await("every line", () -> appearances("killed").size() == LINES);
        }
        assertEachLineAppears("killed", 1L, 2L);
    }

    @Test
    void recordsOfAPacketThatTheBrokerRefusesAreDeadLetters() throws IOException {
        broker.createTopic("small", 1, Map.of("max.message.bytes", "200"));
        try (Logboom logboom = Logboom.start(folder, config("small", "{size: 3}"))) {
            Ports.send(logboom.port("dns"), lines(3, 1));
            List<String> values = Json.field(logboom.awaitLines(DEAD_LETTERS, 3), "value");
            assertThat(Json.field(values, "domain_name")).containsExactlyInAnyOrder(domain(0), domain(1), domain(2));
            assertThat(logboom.stop()).isZero();
            assertThat(logboom.log()).doesNotContain("for the next start");
        }
    }
}
