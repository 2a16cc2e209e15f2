package io.logboom.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.bytes.Utf8;
import io.logboom.record.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class JsonExtractorTest {
    private static final JsonMapper LENIENT = new JsonMapper();
    private static final JsonMapper STRICT = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();
    private static final List<String> KEYS = List.of("a", "b", "é", "a.b", "q\"", "a_key_longer_than_two_words");
    private static final List<String> SCALARS = List.of(
            "0",
            "-12",
            "1.5",
            "2e3",
            "-0.25E-2",
            "123456789012345678901234567890",
            "true",
            "false",
            "null",
            "\"\"",
            "\"plain text of some length\"",
            "\"}]{[,:\"",
            "\"\\\\\"",
            "\"\\\"\\n\\t\\/\\b\\f\\r\"",
            "\"é€😀\"",
            "\"\\u0000\\u00e9\\u20AC\\ud83d\\ude00\"");

    @Test
    void findsWhatJacksonFindsCompleteInEveryPrefix() {
        Random random = new Random(1);
        int found = 0;
        for (int round = 0; round < 400; round++) {
            byte[] json = container(random, true, 3).getBytes(UTF_8);
            List<JsonPath> paths = Stream.generate(() -> path(random))
                    .limit(1 + random.nextInt(8))
                    .toList();
            JsonExtractor extractor = new JsonExtractor(paths);
            for (int cut = 0; cut <= json.length; cut++) {
                Map<List<String>, JsonNode> complete = completeIn(json, cut);
                // The rest of the document follows the cut in one array, and nothing does in the other.
                for (byte[] array : List.of(json, Arrays.copyOf(json, cut))) {
                    extractor.scan(array, 0, cut);
                    for (int i = 0; i < paths.size(); i++) {
                        JsonNode expected = complete.get(paths.get(i).keys());
                        found += expected == null ? 0 : 1;
                        if (!Objects.equals(treeOf(extractor.value(i)), expected)) {
                            assertThat(treeOf(extractor.value(i)))
                                    .as("%s in %s", paths.get(i), new String(json, 0, cut, UTF_8))
                                    .isEqualTo(expected);
                        }
                    }
                }
            }
        }
        assertThat(found).isGreaterThan(10_000);
    }

    @Test
    void givesValidJsonWhateverTheBytes() {
        Random random = new Random(2);
        byte[] noise = "{}[]\",:\\ue-0.\n\0ÿÃ".getBytes(ISO_8859_1);
        JsonExtractor extractor = new JsonExtractor(
                Stream.of("a", "b", "a.a", "b.a").map(JsonPath::parse).toList());
        int containers = 0;
        for (int round = 0; round < 30_000; round++) {
            byte[] json = container(random, true, 3).getBytes(UTF_8);
            for (int damage = 1 + random.nextInt(3); damage > 0; damage--) {
                json[random.nextInt(json.length)] = noise[random.nextInt(noise.length)];
            }
            extractor.scan(json, 0, json.length);
            for (int i = 0; i < 4; i++) {
                if (extractor.value(i).kind() == Value.Kind.JSON) {
                    containers += treeOf(extractor.value(i)).isContainer() ? 1 : 0;
                }
            }
        }
        assertThat(containers).isGreaterThan(1000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', nullValues = "-", textBlock = """
            {"a":"C:\\Users\\x"}      | C:\\Users\\x
            {"a":"\\ud83d!"}          | \uFFFD!
            @cee: {"a":1}             | 1
            {"a":01}                  | -
            {"a":1.}                  | -
            {"a":nullx}               | -
            {"a":[1,]}                | -
            {"a":[1}}                 | -
            {"b":NaN,"a":2}           | 2
            {"a":{"k":1,"\\u006b":2}} | {"k":1}
            {"b":1} {"a":2}           | -
            """)
    void takesOnlyWhatIsSureOfMalformedText(String json, String expected) {
        assertThat(extracted(json)).isEqualTo(expected);
    }

    @Test
    void nestingPastAThousandLevelsEndsTheScan() {
        IntFunction<String> nested = levels -> "[".repeat(levels - 1) + "]".repeat(levels - 1);
        assertThat(extracted("{\"b\":" + nested.apply(1000) + ",\"a\":1}")).isEqualTo("1");
        assertThat(extracted("{\"b\":" + nested.apply(1001) + ",\"a\":1}")).isNull();
        assertThat(extracted("{\"a\":" + nested.apply(1000) + "}")).isEqualTo(nested.apply(1000));
        assertThat(extracted("{\"a\":" + nested.apply(100_000) + "}")).isNull();
    }

    @Test
    void keepsTheFirstOfManyDuplicateKeys() {
        String keys = IntStream.range(0, 5000).mapToObj(i -> "\"k" + i + "\":1").collect(Collectors.joining(","));
        assertThat(extracted("{\"a\":{" + keys + "," + keys.replace(":1", ":2") + "}}"))
                .isEqualTo("{" + keys + "}");
    }

    private static String extracted(String json) {
        JsonExtractor extractor = new JsonExtractor(List.of(JsonPath.parse("a")));
        byte[] bytes = json.getBytes(UTF_8);
        extractor.scan(bytes, 0, bytes.length);
        return extractor.value(0).isPresent() ? extractor.value(0).toString() : null;
    }

    /** Throws unless a value that is written out as it is can stand in a line of strict JSON. */
    private static JsonNode treeOf(Value value) {
        if (value.kind() != Value.Kind.JSON) {
            return value.isPresent() ? LENIENT.getNodeFactory().stringNode(value.toString()) : null;
        }
        assertThat(Utf8.indexOfInvalid(value.bytes(), value.start(), value.end()))
                .isEqualTo(value.end());
        assertThat(value.toString()).doesNotContain("\n", "\r");
        return STRICT.readTree(value.toString());
    }

    private static Map<List<String>, JsonNode> completeIn(byte[] json, int cut) {
        Map<List<String>, JsonNode> complete = new HashMap<>();
        try (JsonParser parser = LENIENT.createParser(json, 0, cut)) {
            if (parser.nextToken() != null) {
                read(parser, cut, List.of(), complete);
            }
        } catch (JacksonException _) {
            return complete;
        }
        return complete;
    }

    /** Records each value under its path once Jackson has read its end. The first of duplicate keys counts. */
    private static JsonNode read(JsonParser parser, int cut, List<String> path, Map<List<String>, JsonNode> complete) {
        JsonNode value;
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            var object = LENIENT.createObjectNode();
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                String key = parser.currentName();
                parser.nextToken();
                List<String> inner =
                        Stream.concat(path.stream(), Stream.of(key)).toList();
                object.putIfAbsent(key, read(parser, cut, inner, object.has(key) ? new HashMap<>() : complete));
            }
            value = object;
        } else if (parser.currentToken() == JsonToken.START_ARRAY) {
            var array = LENIENT.createArrayNode();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                array.add(read(parser, cut, path, new HashMap<>()));
            }
            value = array;
        } else if (parser.currentToken() == JsonToken.VALUE_STRING) {
            value = LENIENT.getNodeFactory().stringNode(parser.getString());
        } else {
            value = LENIENT.readTree(parser.getString());
        }
        // More digits may have followed a number at the very end.
        if (!value.isNumber() || parser.currentLocation().getByteOffset() < cut) {
            complete.put(path, value);
        }
        return value;
    }

    private static JsonPath path(Random random) {
        return new JsonPath(Stream.generate(() -> pick(random, KEYS))
                .limit(1 + random.nextInt(5) / 2)
                .toList());
    }

    private static String container(Random random, boolean object, int depth) {
        StringJoiner members = new StringJoiner(",", object ? "{" : "[", space(random) + (object ? "}" : "]"));
        for (int count = random.nextInt(depth + 4); count > 0; count--) {
            String key = pick(random, KEYS).replace("\"", "\\\"");
            key = random.nextInt(8) == 0 ? key.replace("a", "\\u0061") : key;
            String value = depth > 0 && random.nextInt(3) == 0
                    ? container(random, random.nextInt(4) > 0, depth - 1)
                    : pick(random, SCALARS);
            members.add((object ? space(random) + '"' + key + '"' + space(random) + ':' : "")
                    + space(random)
                    + value
                    + space(random));
        }
        return members.toString();
    }

    private static String space(Random random) {
        return random.nextInt(6) == 0 ? pick(random, List.of(" ", "\r\n  ", "\t")) : "";
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
