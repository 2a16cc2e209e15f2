package io.logboom.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logboom.cli.Previews;
import io.logboom.config.Config;
import io.logboom.service.Numbered;
import io.logboom.spool.SpooledTarget;
import java.util.Random;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KafkaSettingsTest {
    private static Config config(String input, String output) {
        return Previews.config(Numbered.config("", input, output));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            topic: t | is missing
            bootstrap: localhost, topic: t | is not a list of HOST:PORT
            bootstrap: 'localhost:70000', topic: t | is not a list of HOST:PORT
            bootstrap: 'localhost:1' | topic: logs
            bootstrap: 'localhost:1', topic: 'a b' | is no topic
            bootstrap: 'localhost:1', topic: 'a/{host}' | is no topic
            """)
    void aBadAddressIsExplained(String kafka, String problem) {
        assertThatThrownBy(() -> config("", "kafka: {" + kafka + "}")).hasMessageContaining(problem);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            acks: 1 | cannot be changed
            enable.idempotence: false | cannot be changed
            delivery.timeout.ms: 1000 | cannot be changed
            max.in.flight.requests.per.connection: 5 | cannot be changed
            transactional.id: x | cannot be changed
            bootstrap.servers: x | is set by kafka.bootstrap
            compresion.type: lz4 | Did you mean "compression.type"
            compression.type: rar | compression.type
            linger.ms: soon | linger.ms
            batch.size: 100000000 | Raise buffer.memory
            """)
    void aBadPropertyIsExplained(String property, String problem) {
        assertThatThrownBy(
                        () -> config("", "kafka: {bootstrap: 'localhost:1', topic: t, properties: {" + property + "}}"))
                .hasMessageContaining(problem);
    }

    @Test
    void theRequestSizeFollowsTheLargestRecord() {
        Config config = config(
                "max_record: 4MiB",
                "kafka: {bootstrap: ['localhost:1', '[::1]:2'], topic: t, properties: {acks: -1, linger.ms: 3}}");
        SpooledTarget target = (SpooledTarget) config.outputs().get("out").target();
        var properties = ((KafkaDestination) target.destination()).properties().with(0);
        assertThat(properties)
                .containsEntry("bootstrap.servers", "localhost:1,[::1]:2")
                .containsEntry("acks", "all")
                .containsEntry("linger.ms", "3");
        assertThat((int) properties.get("max.request.size")).isGreaterThan(6 * (4 << 20));
    }

    @Test
    void aValueKeepsItsLineFeeds() {
        Config config = config("", "kafka: {bootstrap: 'localhost:1', topic: t}, format: raw");
        assertThat(Previews.text(config, "out", "7 <14>a\nb".getBytes(UTF_8), 100))
                .isEqualTo("<14>a\nb\n");
    }

    @Test
    void aKeyGoesWhereKafkasOwnPartitionerPutsIt() {
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            byte[] key = new byte[random.nextInt(40)];
            random.nextBytes(key);
            int partitions = 1 + random.nextInt(1000);
            assertThat(Murmur2.partition(key, partitions)).isEqualTo(Utils.toPositive(Utils.murmur2(key)) % partitions);
        }
    }
}
