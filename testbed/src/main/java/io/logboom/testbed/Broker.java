package io.logboom.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.awaitility.Awaitility;
import org.jspecify.annotations.Nullable;

/** A real one-node Kafka, started by {@code testbed/broker/run}. It creates no topic by itself. Closing kills it. */
public final class Broker implements AutoCloseable {
    /** For tests, where starting soon matters more than running fast. */
    public static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private final Path folder;
    private final int port = freePair();
    private final String javaOptions;
    private final List<String> properties;
    private final Map<String, List<TopicPartition>> partitions = new ConcurrentHashMap<>();
    private @Nullable Child process;
    private @Nullable Admin admin;

    /** Not started yet. Each property reads {@code name=value}, and may name {@code $PORT} and {@code $CONTROLLER_PORT}. */
    public Broker(Path folder, String javaOptions, String... properties) {
        this.folder = folder;
        this.javaOptions = javaOptions;
        this.properties = Stream.of(properties)
                .map(property -> property.replace("$PORT", "" + port).replace("$CONTROLLER_PORT", "" + (port + 1)))
                .toList();
    }

    /** Returns once it serves. */
    public static Broker start(Path folder) throws IOException {
        Broker broker = new Broker(folder, "");
        broker.start();
        return broker;
    }

    private static int freePair() {
        return IntStream.generate(Ports::free)
                .filter(port -> !Ports.isListening(port + 1))
                .findFirst()
                .orElseThrow();
    }

    public String bootstrap() {
        return "127.0.0.1:" + port;
    }

    /** Also after {@link #stop}, with its data and port. Returns once it serves. */
    public void start() throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Checkout.root().resolve("testbed/broker/run").toString(),
                folder.toAbsolutePath().toString(),
                "" + port,
                "auto.create.topics.enable=false",
                "log.cleaner.dedupe.buffer.size=4000000",
                "broker.heartbeat.interval.ms=200"));
        command.addAll(properties);
        Child started = new Child(Files.createDirectories(folder), command, Map.of("BROKER_JAVA_OPTS", javaOptions));
        process = started;
        try {
            // The first start downloads it.
            Awaitility.await()
                    .atMost(PATIENCE)
                    .until(() -> started.log().contains("Starting Kafka") || !started.isAlive());
            started.awaitLog("Kafka Server started");
        } catch (RuntimeException e) {
            started.kill();
            throw e;
        }
    }

    public Child process() {
        return requireNonNull(process, "not started");
    }

    /** SIGTERM. */
    public void stop() {
        process().stop();
    }

    public void freeze() throws IOException {
        process().signal("STOP");
    }

    public void thaw() throws IOException {
        process().signal("CONT");
    }

    public synchronized Admin admin() {
        if (admin == null) {
            admin = Admin.create(Map.of("bootstrap.servers", bootstrap()));
        }
        return admin;
    }

    /** Returns once every partition has a leader. */
    public void createTopic(String topic, int count, Map<String, String> settings) {
        await(admin().createTopics(List.of(new NewTopic(topic, count, (short) 1).configs(settings)))
                .all());
        partitions.put(
                topic,
                IntStream.range(0, count)
                        .mapToObj(i -> new TopicPartition(topic, i))
                        .toList());
        Awaitility.await().atMost(Child.PATIENCE).ignoreExceptions().until(() -> count(topic) >= 0);
    }

    public void createTopic(String topic, int count) {
        createTopic(topic, count, Map.of());
    }

    public void deleteTopic(String topic) {
        await(admin().deleteTopics(List.of(topic)).all());
    }

    /** The sum of the end offsets of a topic that was created here. One request. */
    public long count(String topic) {
        Map<TopicPartition, OffsetSpec> latest = new HashMap<>();
        partitionsOf(topic).forEach(partition -> latest.put(partition, OffsetSpec.latest()));
        return await(admin().listOffsets(latest).all()).values().stream()
                .mapToLong(ListOffsetsResult.ListOffsetsResultInfo::offset)
                .sum();
    }

    /** Shows all that the topic holds now, each partition in order. */
    public void consume(String topic, Consumer<ConsumerRecord<byte[], byte[]>> visitor) {
        Map<String, Object> settings =
                Map.of("bootstrap.servers", bootstrap(), "max.poll.records", 10_000, "fetch.max.wait.ms", 10);
        try (var consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(partitionsOf(topic));
            consumer.seekToBeginning(partitionsOf(topic));
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitionsOf(topic));
            while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                consumer.poll(Duration.ofMillis(100)).forEach(visitor);
            }
        }
    }

    public List<ConsumerRecord<byte[], byte[]>> records(String topic) {
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        consume(topic, records::add);
        return records;
    }

    public List<String> values(String topic) {
        return records(topic).stream()
                .map(record -> new String(record.value(), UTF_8))
                .toList();
    }

    private List<TopicPartition> partitionsOf(String topic) {
        return requireNonNull(partitions.get(topic), "no such topic was created");
    }

    private static <T> T await(KafkaFuture<T> result) {
        return result.toCompletionStage().toCompletableFuture().join();
    }

    @Override
    public synchronized void close() {
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
        if (process != null) {
            process.kill();
        }
    }
}
