package io.logboom.kafka;

import io.logboom.batch.ChunkEncoder;
import io.logboom.encode.DestinationEncoder;
import io.logboom.encode.Format;
import io.logboom.encode.NameLimit;
import io.logboom.encode.SafeName;
import io.logboom.encode.Template;
import io.logboom.output.OutputContext;
import io.logboom.spool.Destination;
import io.logboom.spool.Downstream;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A Kafka output's settings.
 *
 * @param patience how long the broker may call a templated topic unknown or forbidden before its records are refused
 */
public record KafkaDestination(
        ClientProperties properties,
        Template topic,
        @Nullable Template key,
        Format format,
        NameLimit limit,
        Duration patience)
        implements Destination {
    @Override
    public ChunkEncoder encoder(String input) {
        return new ChunkEncoder(
                format.encoder(input),
                new DestinationEncoder(topic, input, SafeName.Alphabet.TOPIC, limit),
                key == null ? null : key.encoder(input));
    }

    @Override
    public Downstream open(OutputContext context, Runnable wake) {
        context.stats().publish("records_overflowed_total", limit::overflowed);
        return new KafkaSender(this, context, wake);
    }
}
