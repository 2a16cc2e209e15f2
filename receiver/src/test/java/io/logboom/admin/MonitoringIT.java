package io.logboom.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logboom.testbed.Admin;
import io.logboom.testbed.Checkout;
import io.logboom.testbed.Child;
import io.logboom.testbed.Json;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import io.logboom.testbed.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The dashboard, the alert rules and the manual, against promtool and against a real scrape. */
class MonitoringIT {
    private static final Path MONITORING = Checkout.root().resolve("packaging/monitoring");

    @TempDir
    Path folder;

    private void promtool(String input, String... arguments) throws IOException {
        assumeTrue(Programs.canUse("promtool"));
        List<String> command = Stream.concat(Stream.of(Programs.path("promtool")), Stream.of(arguments))
                .toList();
        Child promtool = Child.run(folder, input.getBytes(UTF_8), command);
        assertThat(promtool.exitCode()).as(promtool.out() + promtool.log()).isZero();
    }

    private static Set<String> find(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }

    @Test
    void everyAlertFiresWhenItShould() throws IOException {
        Path rules = Files.copy(MONITORING.resolve("alerts.yml"), folder.resolve("alerts.yml"));
        Path cases = folder.resolve("cases.yml");
        try (InputStream resource = requireNonNull(getClass().getResourceAsStream("alert-cases.yml"))) {
            Files.copy(resource, cases);
        }
        assertThat(find("Logboom\\w+", Files.readString(cases)))
                .isEqualTo(find("Logboom\\w+", Files.readString(rules)));
        promtool("", "check", "rules", "alerts.yml");
        promtool("", "test", "rules", "cases.yml");
    }

    @Test
    void theDashboardsQueriesAreValid() throws IOException {
        List<String> queries = Json.parse(Files.readString(MONITORING.resolve("dashboard.json")))
                .findValuesAsString("expr");
        assertThat(queries).isNotEmpty();
        List<Map<String, String>> rules = IntStream.range(0, queries.size())
                .mapToObj(i ->
                        Map.of("record", "query" + i, "expr", queries.get(i).replaceAll("\\$__\\w+", "5m")))
                .toList();
        Json.MAPPER.writeValue(
                folder.resolve("queries.json"), Map.of("groups", List.of(Map.of("name", "all", "rules", rules))));
        promtool("", "check", "rules", "queries.json");
    }

    @Test
    void everyMetricThatIsNamedExistsAndIsDocumented() throws IOException {
        String config = """
                inputs:
                  in: {listen: "tcp://127.0.0.1:0", allow: [192.0.2.0/24]}
                outputs:
                  files: {file: "logs/{host}.log"}
                  packed: {file: packets.log, key: "{host}", packets: {size: 10}}
                """;
        try (Logboom logboom = Logboom.start(folder, config)) {
            Ports.connect(logboom.port("in")).close();
            Set<String> named = find(
                    "logboom_\\w+",
                    Files.readString(MONITORING.resolve("alerts.yml"))
                            + Files.readString(MONITORING.resolve("dashboard.json")));
            for (String metric : named) {
                logboom.await(
                        metric,
                        () -> find(
                                        "logboom_\\w+",
                                        Admin.get(logboom, "/metrics").body())
                                .contains(metric));
            }
            String scrape = Admin.get(logboom, "/metrics").body();
            assertThat(find("logboom_\\w+", Files.readString(Checkout.root().resolve("docs/monitoring.md"))))
                    .isEqualTo(find("(?<=# TYPE )\\w+", scrape));
            promtool(scrape, "check", "metrics");
        }
    }
}
