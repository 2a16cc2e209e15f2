package io.logboom.config;

import io.logboom.encode.Format;
import io.logboom.encode.NameLimit;
import io.logboom.encode.SafeName;
import io.logboom.encode.Template;
import io.logboom.kafka.ClientProperties;
import io.logboom.kafka.KafkaDestination;
import io.logboom.log.Reasons;
import io.logboom.log.SafeText;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads an output's {@code kafka} setting. */
final class KafkaSettings {
    private static final Pattern BROKER = Pattern.compile("(?:\\w+://)?(?:[\\w.-]+|\\[[\\w:.%]+]):(\\d{1,5})");
    private static final int MAX_TOPIC_LENGTH = 249;
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private KafkaSettings() {}

    /** Null if it has a problem. {@code maxValueBytes} is the most that the output can make of one record. */
    static @Nullable KafkaDestination read(Setting output, Format format, long maxValueBytes) {
        Setting kafka = output.get("kafka");
        String bootstrap = bootstrap(kafka.get("bootstrap"));
        Template topic = kafka.get("topic").required("topic: logs", KafkaSettings::topic);
        Template key = SpoolSettings.key(output);
        NameLimit limit = FileSettings.nameLimit(output);
        Setting properties = kafka.get("properties");
        try {
            ClientProperties client = new ClientProperties(bootstrap, properties(properties), maxValueBytes);
            return topic == null ? null : new KafkaDestination(client, topic, key, format, limit, PATIENCE);
        } catch (IllegalArgumentException e) {
            properties.problem(SafeText.of(Reasons.of(e)));
            return null;
        }
    }

    /** A list, or one text with commas. */
    private static String bootstrap(Setting setting) {
        String fallback = "localhost:9092";
        if (setting.items().isEmpty()) {
            setting.problem("is missing. Add it, for example: bootstrap: \"%s\"".formatted(fallback));
            return fallback;
        }
        return setting.items().stream()
                .map(item -> item.value(fallback, KafkaSettings::brokers))
                .collect(Collectors.joining(","));
    }

    private static String brokers(String text) {
        List<String> brokers = List.of(text.strip().split("[,\\s]+"));
        if (brokers.isEmpty() || !brokers.stream().allMatch(KafkaSettings::isBroker)) {
            throw new IllegalArgumentException(
                    "\"%s\" is not a list of HOST:PORT. Write it as \"kafka-1:9092,kafka-2:9092\"".formatted(text));
        }
        return String.join(",", brokers);
    }

    private static boolean isBroker(String text) {
        Matcher broker = BROKER.matcher(text);
        int port = broker.matches() ? Integer.parseInt(broker.group(1)) : 0;
        return port > 0 && port <= 65_535;
    }

    private static Template topic(String text) {
        Template topic = Template.parse(text);
        boolean plain = topic.parts().stream()
                .allMatch(part -> !(part instanceof Template.Text(String fixed))
                        || fixed.chars().allMatch(SafeName.Alphabet.TOPIC::allows));
        if (!plain || text.matches("\\.{0,2}") || text.length() > MAX_TOPIC_LENGTH) {
            throw new IllegalArgumentException(
                    "\"%s\" is no topic. Use up to %d letters, digits, dots, dashes and underscores"
                            .formatted(text, MAX_TOPIC_LENGTH));
        }
        return topic;
    }

    private static Map<String, String> properties(Setting properties) {
        Map<String, String> given = new HashMap<>();
        properties.entries().forEach((name, property) -> {
            String value = property.optional(text -> ClientProperties.allowed(name, text));
            if (value != null) {
                given.put(
                        name,
                        ClientProperties.isPath(name)
                                ? property.value(Path.of(""), property::resolve).toString()
                                : value);
            }
            if (!ClientProperties.knownNames().contains(name)) {
                String nearest = Values.nearest(name, ClientProperties.knownNames());
                if (nearest == null) {
                    property.note("is not a property of Kafka's Java producer, so only a plug-in can use it");
                } else {
                    property.problem(
                            "is not a property of Kafka's Java producer. Did you mean \"%s\"?".formatted(nearest));
                }
            }
        });
        return given;
    }
}
