package io.logboom.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.config.Config;
import io.logboom.testbed.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import tools.jackson.databind.JsonNode;

/** Reads the case files, and compares records with what a case expects. */
public final class Cases {
    private Cases() {}

    /** The cases of these kinds, or with none named all, as arguments for a parameterized test. */
    public static Stream<Named<JsonNode>> of(String file, String... kinds) {
        try (InputStream in = Cases.class.getResourceAsStream("/cases/" + file)) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(Json::parse)
                    .filter(c -> kinds.length == 0
                            || List.of(kinds).contains(c.path("kind").asString()))
                    .map(c -> Named.of(c.path("name").asString(), c));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static byte[] wire(JsonNode testCase) {
        return testCase.path("wire").asString().getBytes(ISO_8859_1);
    }

    /** Previews the case with its settings, in reads of several sizes. */
    public static void assertPreviewPasses(JsonNode testCase) {
        Config config = Previews.config(lines(testCase.path("input")), lines(testCase.path("output")));
        for (int readBytes : new int[] {1, 2, 3, 7, 64, 1000, 1 << 17}) {
            String output = testCase.has("output") ? "out" : null;
            assertMatches(
                    testCase, Previews.records(config, output, wire(testCase), readBytes), "reads of " + readBytes);
        }
    }

    private static String lines(JsonNode settings) {
        return settings.properties().stream()
                .map(setting -> setting.getKey() + ": " + setting.getValue() + "\n")
                .collect(Collectors.joining());
    }

    public static void assertMatches(JsonNode testCase, List<JsonNode> records, String context) {
        JsonNode expected = testCase.path("expect");
        assertThat(records).as(context).hasSize(expected.size());
        List<JsonNode> left = new ArrayList<>(records);
        for (JsonNode wanted : expected) {
            List<JsonNode> candidates = testCase.has("any_order") ? left : left.subList(0, 1);
            Optional<JsonNode> found = candidates.stream()
                    .filter(record -> matches(wanted, record))
                    .findFirst();
            assertThat(found)
                    .as("%s: wanted %s in %s", context, wanted, candidates)
                    .isPresent();
            left.remove(found.orElseThrow());
        }
    }

    private static boolean matches(JsonNode expected, JsonNode actual) {
        if (expected.isArray()) {
            return actual.isArray()
                    && actual.size() == expected.size()
                    && IntStream.range(0, actual.size()).allMatch(i -> matches(expected.get(i), actual.get(i)));
        }
        if (!expected.isObject()) {
            return expected.equals(actual);
        }
        return actual.isObject()
                && expected.properties().stream().allMatch(field -> matches(field.getKey(), field.getValue(), actual));
    }

    private static boolean matches(String key, JsonNode expected, JsonNode record) {
        if (expected.isNull()) {
            return !record.has(key);
        }
        if (key.endsWith("_contains")) {
            return record.path(key.replace("_contains", "")).asString("").contains(expected.asString());
        }
        if (key.endsWith("timestamp") && record.has(key)) {
            String actual = record.get(key).asString();
            return Instant.parse(expected.asString().replace("*", actual.substring(0, 4)))
                    .equals(Instant.parse(actual));
        }
        return matches(expected, record.path(key));
    }
}
