package io.logboom.kafka;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import io.logboom.config.Values;
import io.logboom.log.Reasons;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.slf4j.LoggerFactory;

/** What Kafka's clients are configured with: our defaults, the operator's properties, and what the promises need. */
public final class ClientProperties {
    /** No record is lost, reordered or given up on. */
    private static final Map<String, String> FIXED = Map.of(
            "acks",
            "all",
            "enable.idempotence",
            "true",
            "delivery.timeout.ms",
            String.valueOf(Integer.MAX_VALUE),
            "retries",
            String.valueOf(Integer.MAX_VALUE),
            // A broker takes any sequence number from a producer that is new to a partition. So if it turned down the
            // first batch and took a second, the first would be out of order, and be tried for ever.
            "max.in.flight.requests.per.connection",
            "1",
            // A topic or partition that must wait may not hold up the others.
            "max.block.ms",
            "0",
            "key.serializer",
            ByteArraySerializer.class.getName(),
            "value.serializer",
            ByteArraySerializer.class.getName());
    /** An interceptor might keep the arrays that are reused for the next record. */
    private static final Set<String> UNSUPPORTED = Set.of("transactional.id", "interceptor.classes");

    private static final Map<String, String> DEFAULTS = Map.of(
            "client.id", "logboom",
            "compression.type", "lz4",
            "batch.size", "131072",
            "linger.ms", "10",
            "send.buffer.bytes", "-1",
            "metric.reporters", "",
            "enable.metrics.push", "false");
    /** A broker hangs up on a request of more than 100 MiB, so such a record would be tried for ever. */
    private static final long MAX_REQUEST_BYTES = 96 * Values.MIB;

    /** However little memory an output has, the largest batch that a broker takes by default must fit. */
    private static final long MIN_BUFFER_BYTES = 2 * Values.MIB;

    static {
        // The client warns of every attempt. Diagnosis gives the cause once instead.
        ((Logger) LoggerFactory.getLogger("org.apache.kafka")).setLevel(Level.OFF);
    }

    private final String bootstrap;
    private final Map<String, String> given;
    private final long maxValueBytes;

    /** Throws an IllegalArgumentException if the client would refuse the properties. */
    public ClientProperties(String bootstrap, Map<String, String> given, long maxValueBytes) {
        this.bootstrap = bootstrap;
        this.given = Map.copyOf(given);
        this.maxValueBytes = maxValueBytes;
        try {
            ProducerConfig checked = new ProducerConfig(with(0));
            if (checked.getInt("batch.size") > checked.getLong("buffer.memory")) {
                throw new IllegalArgumentException("batch.size is larger than buffer.memory. Raise buffer.memory too");
            }
        } catch (KafkaException e) {
            throw new IllegalArgumentException(Reasons.of(e), e);
        }
    }

    public static Set<String> knownNames() {
        return ProducerConfig.configNames();
    }

    /** Returns the value, or throws an IllegalArgumentException if the operator may not set it. */
    public static String allowed(String name, String value) {
        if (name.equals("bootstrap.servers")) {
            throw new IllegalArgumentException("is set by kafka.bootstrap. Remove it here");
        }
        String plain = name.equals("acks") ? value.strip().replace("-1", "all") : value.strip();
        if (UNSUPPORTED.contains(name) || !FIXED.getOrDefault(name, plain).equalsIgnoreCase(plain)) {
            throw new IllegalArgumentException(
                    "cannot be changed, since delivery in order and without loss depends on it. Remove it");
        }
        return value;
    }

    /** Whether the property's value is the path of a certificate or key. */
    public static boolean isPath(String name) {
        return name.startsWith("ssl.") && name.endsWith(".location");
    }

    boolean namesFiles() {
        return given.keySet().stream().anyMatch(ClientProperties::isPath);
    }

    String bootstrap() {
        return bootstrap;
    }

    boolean usesDefaultPartitioner() {
        return !given.containsKey("partitioner.class") && !Boolean.parseBoolean(given.get("partitioner.ignore.keys"));
    }

    Map<String, Object> with(long bufferBytes) {
        long requestBytes = Math.min(Math.max(maxValueBytes, bufferBytes), MAX_REQUEST_BYTES);
        Map<String, Object> all = new HashMap<>(DEFAULTS);
        all.put("max.request.size", (int) requestBytes);
        all.put("buffer.memory", Math.max(Math.max(bufferBytes, requestBytes), MIN_BUFFER_BYTES));
        all.putAll(given);
        all.putAll(FIXED);
        all.put("bootstrap.servers", bootstrap);
        return all;
    }

    @Override
    public String toString() {
        return bootstrap;
    }
}
