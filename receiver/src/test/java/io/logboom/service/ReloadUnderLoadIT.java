package io.logboom.service;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logboom.file.Stored;
import io.logboom.testbed.Admin;
import io.logboom.testbed.Certificates;
import io.logboom.testbed.Child;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import io.logboom.testbed.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReloadUnderLoadIT {
    private static final int ROUNDS = 10;
    private static final int NUMBERS_PER_SENDER = 100_000_000;
    private static final Pattern OUTCOME = Pattern.compile("Reloaded the config|Not reloaded");
    private static final Pattern NUMBER = Pattern.compile("record (\\d+)");
    private static final String BASE = """
            memory: 4MiB
            inputs:
              plain: {listen: 'tcp://127.0.0.1:0', max_record: 64KiB}
              secure: {listen: 'tls://127.0.0.1:0', tls: {cert: live.pem, key: live.key}}
            outputs:
              all: {file: all/all.log, format: raw, rotate: {size: 500KB, compress: zstd}}
              hosts: {file: 'hosts/{host}.log', format: raw, max_open: 20}
            """;
    private static final String LARGER = BASE.replace(
                    "outputs:\n",
                    "  extra: {listen: 'tcp://127.0.0.1:0'}\noutputs:\n  extra: {file: extra.log, from: [extra]}\n")
            .replace("64KiB", "32KiB");

    @TempDir
    Path folder;

    private Certificates authority;
    private Logboom logboom;
    private int reloads;

    @Test
    void aHundredReloadsCloseNoConnectionLoseNothingAndLeakNothing() throws Exception {
        assumeTrue(Programs.canUse("openssl"));
        authority = Certificates.authority(folder, "authority");
        authority.server("even", Certificates.EC);
        authority.server("odd", Certificates.EC);
        installCertificate("odd");
        logboom = Logboom.start(folder, BASE);
        try (Logboom _ = logboom;
                ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                SteadySender first = new SteadySender(Ports.connect(logboom.port("plain")), 0);
                SteadySender second = new SteadySender(Ports.connect(logboom.port("plain")), NUMBERS_PER_SENDER);
                SteadySender third = new SteadySender(connectSecurely(), 2 * NUMBERS_PER_SENDER)) {
            // The first round starts whatever is started only once.
            tenReloads("even", taken.getLocalPort());
            Usage early = usage();
            for (int round = 1; round < ROUNDS; round++) {
                tenReloads(round % 2 == 0 ? "even" : "odd", taken.getLocalPort());
            }
            assertThat(reloads).isEqualTo(100);
            awaitNoMoreThan(early);

            List<String> sent = new ArrayList<>(first.finish());
            sent.addAll(second.finish());
            sent.addAll(third.finish());
            assertThatCountersBalanceAt(sent.size());
            assertThat(logboom.stop()).isZero();
            assertThatStoredOnceAndInOrder(sent);
        }
    }

    private void tenReloads(String certificate, int takenPort) throws IOException {
        reload(true, BASE);
        reload(false, BASE + "outptus: {}");
        reload(true, BASE.replace("500KB", "400KB").replace("max_open: 20", "max_open: 3"));
        // By the time that the port is refused, new outputs are prepared and another input is bound.
        reload(
                false,
                LARGER.replace("outputs:", "  late: {listen: 'tcp://127.0.0.1:%d'}\noutputs:".formatted(takenPort)));
        reload(true, LARGER);
        reload(false, BASE.replace("all/all.log", "live.pem/all.log"));
        reload(true, LARGER.replace("4MiB", "2MiB") + "dead_letter: {retain: {age: 1d}}");
        reload(false, BASE.replace("64KiB}", "64KiB"));

        Files.writeString(folder.resolve("live.pem"), "half a certificate");
        reload(false, BASE);
        installCertificate(certificate);
        reload(true, BASE);
        try (SSLSocket socket = connectSecurely()) {
            assertThat(socket.getSession().getPeerPrincipal().getName()).isEqualTo("CN=" + certificate);
        }
    }

    private void reload(boolean isGood, String config) throws IOException {
        int before = outcomes().size();
        Logboom.writeConfig(folder, config);
        logboom.signal("HUP");
        logboom.await("a reload", () -> outcomes().size() > before);
        assertThat(outcomes().getLast()).as(logboom::log).startsWith(isGood ? "Reloaded" : "Not");
        reloads++;
    }

    private List<String> outcomes() {
        return OUTCOME.matcher(logboom.log())
                .results()
                .map(match -> match.group())
                .toList();
    }

    private void installCertificate(String name) throws IOException {
        Files.copy(folder.resolve(name + ".pem"), folder.resolve("live.pem"), REPLACE_EXISTING);
        Files.copy(folder.resolve(name + ".key"), folder.resolve("live.key"), REPLACE_EXISTING);
    }

    private SSLSocket connectSecurely() throws IOException {
        return (SSLSocket)
                authority.clientContext(null).getSocketFactory().createSocket("127.0.0.1", logboom.port("secure"));
    }

    /** {@code parts} counts the live objects that a reload makes: configs, outputs, lanes and TLS contexts. */
    private record Usage(long files, long threads, long heapBytes, long parts) {}

    private Usage usage() throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin/jcmd").toString();
        // It collects the garbage first, which also has Netty report any buffer that was never released.
        List<String[]> rows = Child.run(folder, jcmd, Long.toString(logboom.pid()), "GC.class_histogram")
                .out()
                .lines()
                .map(line -> line.strip().split(" +"))
                .toList();
        long parts = rows.stream()
                .filter(row -> row.length > 3
                        && row[3].matches(".*\\.(InputConfig|Output|FileSink|Lane|\\w*SslServerContext)"))
                .mapToLong(row -> Long.parseLong(row[1]))
                .sum();
        assertThat(parts).isPositive();
        return new Usage(logboom.openFiles(), logboom.status("Threads"), Long.parseLong(rows.getLast()[2]), parts);
    }

    /** A leak of one thing in each round would add nine. What is allowed for comes and goes with the load. */
    private void awaitNoMoreThan(Usage early) throws IOException {
        Usage late = usage();
        for (int tries = 0; tries < 20 && exceeds(late, early); tries++) {
            late = usage();
        }
        assertThat(exceeds(late, early)).as("%s, after %s", late, early).isFalse();
    }

    private static boolean exceeds(Usage late, Usage early) {
        return late.files > early.files + 4
                || late.threads > early.threads + 4
                || late.parts > early.parts + 4
                || late.heapBytes > early.heapBytes + (6 << 20);
    }

    private void assertThatCountersBalanceAt(double sent) throws IOException {
        logboom.await("delivery", () -> {
            Map<String, Double> metrics = Admin.metrics(logboom);
            return sum(metrics, "records_delivered_total") >= 2 * sent;
        });
        Map<String, Double> metrics = Admin.metrics(logboom);
        assertThat(sum(metrics, "records_received_total")).isEqualTo(sent);
        for (String output : List.of("all", "hosts")) {
            assertThat(sum(metrics, "records_taken_total{output=\"" + output)).isEqualTo(sent);
            assertThat(sum(metrics, "records_delivered_total{output=\"" + output))
                    .isEqualTo(sent);
        }
        assertThat(sum(metrics, "records_in_flight")).isZero();
        assertThat(sum(metrics, "records_dropped_total")).isZero();
        assertThat(sum(metrics, "records_failed_total")).isZero();
        assertThat(sum(metrics, "connections")).isEqualTo(3);
    }

    private static double sum(Map<String, Double> metrics, String start) {
        return metrics.entrySet().stream()
                .filter(series -> series.getKey().startsWith("logboom_" + start))
                .mapToDouble(Map.Entry::getValue)
                .sum();
    }

    private void assertThatStoredOnceAndInOrder(List<String> sent) throws IOException {
        Numbered.assertSame(bySender(Stored.lines(folder.resolve("all"))), sent);
        for (int host = 0; host < 10; host++) {
            String name = "host" + host;
            Numbered.assertSame(
                    bySender(logboom.lines("hosts/" + name + ".log")),
                    sent.stream().filter(line -> line.contains(name)).toList());
        }
    }

    /** Each sender's lines stay in the order that they have. */
    private static List<String> bySender(List<String> lines) {
        return lines.stream()
                .collect(Collectors.groupingBy(ReloadUnderLoadIT::senderOf, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    private static int senderOf(String line) {
        Matcher number = NUMBER.matcher(line);
        return number.find() ? Integer.parseInt(number.group(1)) / NUMBERS_PER_SENDER : -1;
    }
}
