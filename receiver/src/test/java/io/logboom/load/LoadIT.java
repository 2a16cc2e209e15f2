package io.logboom.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.testbed.Certificates;
import io.logboom.testbed.Child;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadIT {
    private static final String CONFIG = """
            inputs:
              tcp: {listen: "tcp://127.0.0.1:0"}
              paced: {listen: "tcp://127.0.0.1:0"}
              udp: {listen: "udp://127.0.0.1:0"}
              relp: {listen: "relp://127.0.0.1:0"}
              tls: {listen: "tls://127.0.0.1:0", tls: {cert: a.pem, key: a.key}}
              mutual: {listen: "relp+tls://127.0.0.1:0", tls: {cert: a.pem, key: a.key, client_ca: ca.pem}}
            outputs:
              out: {file: "logs/{input}.log", format: raw}
            """;

    @TempDir
    static Path folder;

    private static Logboom logboom;

    @BeforeAll
    static void start() throws IOException {
        Certificates authority = Certificates.authority(folder, "ca");
        authority.server("a", Certificates.EC);
        authority.client("b");
        logboom = Logboom.start(folder, CONFIG);
    }

    @AfterAll
    static void stop() {
        logboom.close();
    }

    private static Child load(String arguments) throws IOException {
        return Logboom.command(folder, ("load " + arguments).split(" +"));
    }

    private static Stream<String> words(List<String> lines, int index) {
        return lines.stream().map(line -> line.split(" ", -1)[index]);
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource({
        "tcp, tcp, 5000, ''",
        "udp, udp, 50, ''",
        "relp, relp, 1000, ''",
        "tls, tls, 5000, --ca ca.pem",
        "mutual, relp+tls, 1000, --ca ca.pem --cert b.pem --key b.key"
    })
    void everyRecordArrivesOnce(String input, String scheme, int count, String options) throws IOException {
        Child load = load("%s://127.0.0.1:%d --records %d --connections 3 --hosts 2 --size 100-300 %s"
                .formatted(scheme, logboom.port(input), count, options));
        assertThat(load.exitCode()).as(load.log()).isZero();
        assertThat(load.out().replace(",", "")).contains("Sent " + count + " records", "p99.9");

        List<String> lines = logboom.awaitLines("logs/" + input + ".log", count);
        assertThat(words(lines, 7).map(Integer::valueOf).sorted().toList())
                .isEqualTo(IntStream.range(0, count).boxed().toList());
        assertThat(words(lines, 2).distinct()).containsExactlyInAnyOrder("load-0", "load-1");
        assertThat(lines).allMatch(line -> line.length() >= 100 && line.length() <= 300);
    }

    @Test
    void aRateSpreadsTheRecordsOverTime() throws IOException {
        Child load = load("tcp://127.0.0.1:" + logboom.port("paced") + " --rate 100 --records 151 --connections 2");
        assertThat(load.log()).contains("records/s  p99");
        assertThat(Double.parseDouble(load.out().replaceAll("(?s)Sent 151 .*? in (\\S+) s.*", "$1")))
                .isGreaterThanOrEqualTo(1.5);
    }

    @Test
    void saysInOneLineWhatIsWrong() throws IOException {
        String closed = "tcp://127.0.0.1:" + Ports.free();
        Map<String, String> mends = Map.of(
                closed,
                "Is an input of that kind listening",
                closed + " --size 10",
                "--size",
                "tls://127.0.0.1:" + logboom.port("tls"),
                "--ca",
                "relp+tls://127.0.0.1:" + logboom.port("mutual") + " --ca ca.pem",
                "--cert",
                "127.0.0.1",
                "is not a URL");
        for (Map.Entry<String, String> mend : mends.entrySet()) {
            Child load = load(mend.getKey());
            assertThat(load.exitCode()).isPositive();
            assertThat(load.log().lines()).singleElement().asString().contains(mend.getValue());
        }
    }
}
