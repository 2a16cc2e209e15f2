package io.logboom.bench.race;

import io.logboom.bench.Scratch;
import io.logboom.testbed.Broker;
import io.logboom.testbed.Certificates;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What several rows share: a certificate, and a broker that starts when a row first needs it. */
final class Fixtures implements AutoCloseable {
    private static final int PARTITIONS = 4;

    private final Scratch scratch;
    private final Certificates.Issued certificate;
    private @Nullable Broker broker;

    Fixtures(Path parent) throws IOException {
        scratch = Scratch.in(parent);
        certificate = Certificates.authority(scratch.folder(), "ca").server("localhost", Certificates.EC);
    }

    Path folder() {
        return scratch.folder();
    }

    Map<String, String> placeholders(boolean toKafka) throws IOException {
        return Map.of(
                "BROKER", toKafka ? broker().bootstrap() : "127.0.0.1:9",
                "CERT", certificate.cert().toString(),
                "KEY", certificate.key().toString());
    }

    Arrivals topic(String name) throws IOException {
        return new TopicArrivals(broker(), name, PARTITIONS);
    }

    private Broker broker() throws IOException {
        if (broker == null) {
            broker = Broker.start(folder().resolve("broker"));
        }
        return broker;
    }

    @Override
    public void close() throws IOException {
        if (broker != null) {
            broker.close();
        }
        scratch.close();
    }
}
