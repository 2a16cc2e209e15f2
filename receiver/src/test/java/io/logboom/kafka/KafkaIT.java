package io.logboom.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.batch.Chunk;
import io.logboom.cli.Previews;
import io.logboom.output.DeadLetters;
import io.logboom.output.OutputContext;
import io.logboom.output.Refusals;
import io.logboom.service.Numbered;
import io.logboom.spool.Downstream;
import io.logboom.spool.Parcel;
import io.logboom.spool.SpooledRecord;
import io.logboom.spool.SpooledTarget;
import io.logboom.spool.Spools;
import io.logboom.stats.OutputStats;
import io.logboom.testbed.Broker;
import io.logboom.testbed.Child;
import io.logboom.testbed.Json;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Against one real broker, which has a second listener with TLS and a login. */
class KafkaIT {
    private static final String PASSWORD = "right-password";
    private static final String STORE_PASSWORD = "store-password";
    private static final String BY_HOST = "format: raw, key: '{host}'";
    private static final int SECURE_PORT = Ports.free();

    @TempDir
    private static Path brokerFolder;

    private static Broker broker;

    @TempDir
    private Path folder;

    @BeforeAll
    static void startBroker() throws IOException {
        Path store = newKeyStore(brokerFolder);
        broker = new Broker(
                brokerFolder,
                Broker.QUICK_START,
                "listeners=CLIENT://127.0.0.1:$PORT,CONTROLLER://127.0.0.1:$CONTROLLER_PORT,SAFE://127.0.0.1:"
                        + SECURE_PORT,
                "listener.security.protocol.map=CLIENT:PLAINTEXT,CONTROLLER:PLAINTEXT,SAFE:SASL_SSL",
                "sasl.enabled.mechanisms=PLAIN",
                "authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                "super.users=User:ANONYMOUS",
                "allow.everyone.if.no.acl.found=true",
                "listener.name.safe.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule"
                        + " required user_logboom=\"" + PASSWORD + "\";",
                "listener.name.safe.ssl.keystore.location=" + store,
                "listener.name.safe.ssl.keystore.password=" + STORE_PASSWORD);
        broker.start();
    }

    private static Path newKeyStore(Path in) throws IOException {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        String arguments =
                "-genkeypair -keyalg EC -dname CN=broker -ext san=ip:127.0.0.1 -keystore store.p12 -storepass "
                        + STORE_PASSWORD;
        List<String> command = Stream.concat(Stream.of(keytool), Stream.of(arguments.split(" ")))
                .toList();
        assertThat(Child.run(in, new byte[0], command).exitCode()).isZero();
        return in.resolve("store.p12");
    }

    @AfterAll
    static void stopBroker() {
        broker.close();
    }

    private static String config(String topic, String more) {
        return Numbered.config(
                "admin: 127.0.0.1:0",
                "",
                "kafka: {bootstrap: '%s', topic: '%s'}, %s".formatted(broker.bootstrap(), topic, more));
    }

    private static void send(Logboom logboom, int from, int to) throws IOException {
        Ports.send(logboom.port("in"), Numbered.wire(from, to));
    }

    /** Sends, and waits until the spool has all. Records of two connections have no order otherwise. */
    private void spool(Logboom logboom, int from, int to) throws IOException {
        long before = waiting();
        send(logboom, from, to);
        logboom.await("the spool to fill", () -> waiting() == before + to - from);
    }

    private long waiting() throws IOException {
        return Spools.summary(Spools.folder(folder.resolve("data"), "out")).records();
    }

    private static void awaitCount(Logboom logboom, String topic, int count) {
        logboom.await(count + " records in " + topic, () -> {
            Thread.sleep(50);
            return broker.count(topic) >= count;
        });
    }

    /** Stops logboom first, so that a repeat would have arrived. */
    private static void assertOnceEachAndInOrder(Logboom logboom, String topic, List<String> expected) {
        awaitCount(logboom, topic, expected.size());
        assertThat(logboom.stop()).isZero();
        assertThat(logboom.log()).doesNotContain("for the next start");
        Map<String, List<String>> byKey = new TreeMap<>();
        broker.consume(
                topic,
                record -> byKey.computeIfAbsent(new String(record.key(), UTF_8), _ -> new ArrayList<>())
                        .add(new String(record.value(), UTF_8)));
        Map<String, List<String>> byHost = expected.stream().collect(groupingBy(line -> line.substring(20, 25)));
        assertThat(byKey.keySet()).isEqualTo(byHost.keySet());
        byHost.forEach((host, lines) -> Numbered.assertSame(byKey.get(host), lines));
    }

    private static List<String> complaints(Logboom logboom) {
        return logboom.log()
                .lines()
                .filter(line -> !line.contains(" INFO ") && !line.startsWith("logboom: building"))
                .toList();
    }

    @Test
    void aRecordHasItsTopicKeyAndTimeOfReceipt() throws IOException {
        broker.createTopic("by-sshd", 3);
        broker.createTopic("by-cron", 1);
        try (Logboom logboom = Logboom.start(folder, config("by-{app}", "key: '{host}'"))) {
            Ports.send(logboom.port("in"), "<14>Mar 18 08:15:42 web sshd: café\n<14>Mar 18 08:15:42 db cron: two\n");
            awaitCount(logboom, "by-sshd", 1);
            awaitCount(logboom, "by-cron", 1);
            ConsumerRecord<byte[], byte[]> record = broker.records("by-sshd").getFirst();
            JsonNode value = Json.parse(new String(record.value(), UTF_8));
            assertThat(record.key()).asString(UTF_8).isEqualTo("web");
            assertThat(record.value()).asString(UTF_8).endsWith("\"message\":\"café\"}");
            assertThat(record.timestamp())
                    .isEqualTo(Instant.parse(value.get("received").asString()).toEpochMilli());
            assertThat(Json.field(broker.values("by-cron"), "message")).containsExactly("two");
            assertThat(complaints(logboom)).isEmpty();
        }
    }

    /** One outage serves two services: one that meets it in mid-stream, and one that starts in it and is killed. */
    @Test
    void aBrokerThatIsAwayCostsNothing(@TempDir Path other) throws Exception {
        broker.createTopic("streaming", 4);
        broker.createTopic("killed", 4);
        try (Logboom streaming = Logboom.start(other, config("streaming", BY_HOST));
                Trickle stream = new Trickle(streaming.port("in"))) {
            awaitCount(streaming, "streaming", 1000);
            broker.stop();
            try (Logboom killed = Logboom.start(folder, config("killed", BY_HOST))) {
                spool(killed, 0, 30_000);
                killed.awaitLog("no Kafka broker answers at " + broker.bootstrap());
                streaming.awaitLog("no Kafka broker answers");
            }
            try (Logboom restarted = Logboom.start(folder, config("killed", BY_HOST))) {
                restarted.awaitLog("has 30000 records waiting in its spool");
                spool(restarted, 30_000, 40_000);
                broker.start();
                assertOnceEachAndInOrder(restarted, "killed", Numbered.lines(0, 40_000));
            }
            streaming.awaitLog("is delivering again");
            assertOnceEachAndInOrder(streaming, "streaming", Numbered.lines(0, stream.finish()));
            assertThat(complaints(streaming))
                    .filteredOn(line -> line.contains("no Kafka broker"))
                    .hasSize(1);
            assertThat(complaints(streaming)).hasSizeLessThan(3);
        } finally {
            if (!broker.process().isAlive()) {
                broker.start();
            }
        }
    }

    @Test
    void aFrozenBrokerHoldsUpAFileOnlyOnceTheSpoolIsFull() throws IOException {
        broker.createTopic("frozen", 4);
        String config = "memory: 8MiB\n" + config("frozen", BY_HOST + ", spool: {max_size: 4MiB}")
                + "  copy: {file: copy.log, format: raw}\n";
        try (Logboom logboom = Logboom.start(folder, config)) {
            send(logboom, 0, 1000);
            awaitCount(logboom, "frozen", 1000);
            broker.freeze();
            CompletableFuture<Void> sending;
            try {
                send(logboom, 1000, 20_000);
                logboom.awaitLines("copy.log", 20_000);
                logboom.awaitLog("no Kafka broker answers");
                assertThat(logboom.log()).doesNotContain("paused");
                sending = Numbered.sendInBackground(logboom.port("in"), Numbered.wire(20_000, 150_000));
                logboom.awaitLog("is paused, and so are its inputs: its spool is full (max_size is 4");
                assertThat(logboom.lines("copy.log").size()).isLessThan(150_000);
                assertThat(complaints(logboom)).hasSize(2);
            } finally {
                broker.thaw();
            }
            Numbered.assertSame(logboom.awaitLines("copy.log", 150_000), Numbered.lines(0, 150_000));
            sending.join();
            assertOnceEachAndInOrder(logboom, "frozen", Numbered.lines(0, 150_000));
        }
    }

    @Test
    void aMissingTopicIsWaitedFor() throws IOException {
        try (Logboom logboom = Logboom.start(folder, config("late", BY_HOST))) {
            send(logboom, 0, 5000);
            logboom.awaitLog("the topic \"late\" does not exist");
            broker.createTopic("late", 3);
            assertOnceEachAndInOrder(logboom, "late", Numbered.lines(0, 5000));
            assertThat(complaints(logboom)).hasSize(1);
        }
    }

    @Test
    void aTopicMayBeMadeAnewWithFewerPartitions() throws IOException {
        broker.createTopic("remade", 4);
        try (Logboom logboom = Logboom.start(folder, config("remade", BY_HOST))) {
            send(logboom, 0, 100);
            awaitCount(logboom, "remade", 100);
            logboom.await("all to be confirmed", () -> waiting() == 0);
            broker.deleteTopic("remade");
            logboom.await(
                    "the partitions to go",
                    () -> Stream.of(0, 1, 2, 3)
                            .allMatch(partition -> Files.notExists(brokerFolder.resolve("log/remade-" + partition))));
            spool(logboom, 100, 200);
            broker.createTopic("remade", 1);
            assertOnceEachAndInOrder(logboom, "remade", Numbered.lines(100, 200));
        }
    }

    @Test
    void aRecordThatIsTooLargeBecomesADeadLetterAndCanBeReplayed() throws Exception {
        broker.createTopic("small", 2, Map.of("max.message.bytes", "20000"));
        List<String> lines = new ArrayList<>(Numbered.lines(0, 6000));
        List<String> large = new ArrayList<>();
        for (int at : new int[] {5000, 3000, 10}) {
            large.addFirst(Numbered.line(at) + incompressible(at, 40_000));
            lines.add(at, large.getFirst());
        }
        try (Logboom logboom = Logboom.start(folder, config("small", BY_HOST))) {
            Ports.send(logboom.port("in"), String.join("\n", lines) + "\n");
            logboom.await("three dead letters", () -> deadLetters().size() == 3);
            assertThat(Json.field(deadLetters(), "value")).isEqualTo(large);
            assertThat(Json.field(deadLetters(), "failure"))
                    .allMatch(text -> text.startsWith("refused: the record is too large"));
            assertThat(complaints(logboom))
                    .filteredOn(line -> line.contains("too large"))
                    .hasSize(1);
            awaitCount(logboom, "small", 6000);

            assertThat(logboom.ask("replay").out()).contains("It refused 3, which are dead letters again");
            setMaxMessageBytes("small", "100000");
            assertThat(logboom.ask("replay").out()).isEqualTo("Replayed 3 records to out.\n");
            assertThat(deadLetters()).isEmpty();
            assertOnceEachAndInOrder(
                    logboom,
                    "small",
                    Stream.concat(Numbered.lines(0, 6000).stream(), large.stream())
                            .toList());
        }
    }

    private static String incompressible(long seed, int length) {
        return new Random(seed)
                .ints(length, '0', 'z')
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
    }

    private static void setMaxMessageBytes(String topic, String bytes) throws Exception {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        AlterConfigOp change = new AlterConfigOp(new ConfigEntry("max.message.bytes", bytes), AlterConfigOp.OpType.SET);
        broker.admin()
                .incrementalAlterConfigs(Map.of(resource, List.of(change)))
                .all()
                .get();
    }

    private List<String> deadLetters() throws IOException {
        Path letters = DeadLetters.folderIn(folder.resolve("data"));
        List<String> lines = new ArrayList<>();
        for (String name : Files.exists(letters) ? letters.toFile().list() : new String[0]) {
            lines.addAll(new String(Files.readAllBytes(letters.resolve(name)), UTF_8)
                    .lines()
                    .filter(line -> line.endsWith("}"))
                    .toList());
        }
        return lines;
    }

    @Test
    void aWrongPasswordAWrongCertificateAndAMissingRightAreMendedLater() throws Exception {
        broker.createTopic("guarded", 2);
        grant("guarded", AclOperation.DESCRIBE);
        Files.writeString(folder.resolve("password"), "wrong-password\n");
        Path trusted = Files.copy(brokerFolder.resolve("store.p12"), folder.resolve("trusted.p12"));
        Path stranger = newKeyStore(folder);
        String config = """
                admin: 127.0.0.1:0
                inputs:
                  in: {listen: 'tcp://127.0.0.1:0'}
                outputs:
                  out:
                    format: raw
                    key: '{host}'
                    kafka:
                      bootstrap: 127.0.0.1:%d
                      topic: guarded
                      properties:
                        security.protocol: SASL_SSL
                        ssl.truststore.location: trusted.p12
                        ssl.truststore.password: %s
                        sasl.mechanism: PLAIN
                        sasl.jaas.config: >-
                          org.apache.kafka.common.security.plain.PlainLoginModule required
                          username="logboom" password="${file:password}";
                """.formatted(SECURE_PORT, STORE_PASSWORD);
        try (Logboom logboom = Logboom.start(folder, config)) {
            spool(logboom, 0, 2000);
            logboom.awaitLog("Kafka refuses the login");

            Files.writeString(folder.resolve("password"), PASSWORD + "\r\n");
            Files.copy(stranger, trusted, StandardCopyOption.REPLACE_EXISTING);
            logboom.signal("HUP");
            logboom.awaitLog("the TLS handshake with Kafka failed");

            // The config is the same this time.
            Files.copy(brokerFolder.resolve("store.p12"), trusted, StandardCopyOption.REPLACE_EXISTING);
            logboom.signal("HUP");
            logboom.awaitLog("writing to the topic \"guarded\" is forbidden");

            grant("guarded", AclOperation.WRITE);
            assertOnceEachAndInOrder(logboom, "guarded", Numbered.lines(0, 2000));
            assertThat(complaints(logboom))
                    .filteredOn(line -> line.matches(".*(login|handshake|forbidden).*"))
                    .hasSize(3);
            assertThat(logboom.log()).doesNotContain("-password");
        }
    }

    private static void grant(String topic, AclOperation operation) throws Exception {
        AclBinding right = new AclBinding(
                new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL),
                new AccessControlEntry("User:logboom", "*", operation, AclPermissionType.ALLOW));
        broker.admin().createAcls(List.of(right)).all().get();
    }

    @Test
    void recordsAsLargeAsTheSpoolStillFlow() throws IOException {
        broker.createTopic("huge", 1);
        String config = Numbered.config(
                "admin: 127.0.0.1:0",
                "max_record: 1MiB",
                "kafka: {bootstrap: '%s', topic: huge}, spool: {max_size: 1MiB}".formatted(broker.bootstrap()));
        try (Logboom logboom = Logboom.start(folder, config)) {
            for (int i = 1; i <= 3; i++) {
                Ports.send(logboom.port("in"), "x".repeat(700_000) + "\n");
                awaitCount(logboom, "huge", i);
                // Lets the forwarder sync its cursor, after which it has no timer left to wake it.
                Awaitility.await()
                        .pollDelay(Duration.ofMillis(i == 1 ? 2500 : 0))
                        .until(() -> waiting() == 0);
            }
            assertThat(broker.count("huge")).isEqualTo(3);
        }
    }

    @Test
    void aTemplatedTopicThatStaysUnknownIsGivenUpWhileTheOthersFlow() {
        broker.createTopic("to-known", 1);
        Fates parcel = new Fates();
        Stream.of("to-unknown", "to-known", "to-unknown", "to-known")
                .forEach(topic -> parcel.add(topic, Instant.now()));
        String refusal = "the topic \"to-unknown\" does not exist. Create it";
        assertThat(settle(parcel)).containsExactly(refusal, "confirmed", refusal, "confirmed");
        assertThat(broker.values("to-known")).containsExactly("1", "3");
    }

    /** The broker fails the whole batch, so the others need a new producer. */
    @Test
    void anInvalidRecordDoesNotTakeItsBatchWithIt() {
        broker.createTopic("to-recent", 1, Map.of("message.timestamp.before.max.ms", "86400000"));
        Fates parcel = new Fates();
        for (int i = 0; i < 5; i++) {
            parcel.add("to-recent", i == 2 ? Instant.ofEpochSecond(1) : Instant.now());
        }
        assertThat(settle(parcel))
                .map(fate -> fate.replaceAll(":.*", ""))
                .containsExactly("confirmed", "confirmed", "Kafka calls the record invalid", "confirmed", "confirmed");
        assertThat(broker.values("to-recent")).containsExactly("0", "1", "3", "4");
    }

    /** In process, so that the minute of patience can be a second. */
    private static List<String> settle(Fates parcel) {
        SpooledTarget target = (SpooledTarget)
                Previews.config(config("to-{app}", "")).outputs().get("out").target();
        KafkaDestination usual = (KafkaDestination) target.destination();
        assertThat(usual.patience()).isEqualTo(Duration.ofMinutes(1));
        KafkaDestination hasty = new KafkaDestination(
                usual.properties(), usual.topic(), null, usual.format(), usual.limit(), Duration.ofSeconds(1));
        OutputStats stats = new OutputStats("out");
        Refusals unused = new Refusals("out", stats, new DeadLetters());
        Downstream sender = hasty.open(new OutputContext("out", 1 << 20, stats, unused, () -> false), () -> {});
        try {
            sender.take(parcel);
            Awaitility.await().atMost(Child.PATIENCE).pollInSameThread().until(() -> {
                sender.tick(System.nanoTime());
                return parcel.fates.size() == parcel.chunk.count();
            });
        } finally {
            sender.close();
        }
        return List.copyOf(parcel.fates.values());
    }

    /** Records whose values are their places, and what becomes of each. */
    private static final class Fates implements Parcel {
        final Map<Integer, String> fates = new TreeMap<>();
        final Chunk chunk = new Chunk();

        void add(String topic, Instant received) {
            byte[] value = String.valueOf(chunk.count()).getBytes(UTF_8);
            new SpooledRecord(topic.getBytes(UTF_8), new byte[0], value, received, received.toEpochMilli() * 1000)
                    .appendTo(chunk);
        }

        @Override
        public Chunk chunk() {
            return chunk;
        }

        @Override
        public void confirm(int from, int to) {
            for (int record = from; record < to; record++) {
                refuse(record, "confirmed");
            }
        }

        @Override
        public void settle(int from, int to) {
            throw new AssertionError("Kafka leaves the counting to its parcels");
        }

        @Override
        public void refuse(int record, String reason) {
            assertThat(fates.put(record, reason)).isNull();
        }

        @Override
        public void release() {}
    }
}
