package io.logboom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logboom.testbed.Json;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class StepsTest {
    static Stream<Named<JsonNode>> cases() {
        return Cases.of("source-cases.jsonl", "extract", "heidgaf");
    }

    @ParameterizedTest
    @MethodSource("cases")
    void passesTheSourcesCases(JsonNode testCase) {
        Cases.assertPreviewPasses(testCase);
    }

    private static List<JsonNode> run(String steps, String wire) {
        return Previews.records("parse: none\nsteps: [" + steps + "]", wire);
    }

    @ParameterizedTest(name = "{0} on {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {columns: {names: [a, b, c], separator: ","}}        | x,,z    | {"a":"x","b":"","c":"z"}
            {columns: {names: [message, b], separator: " → "}}   | x → y   | {"message":"x","b":"y"}
            {columns: {names: [source], prefix: c_}}             | x       | {"c_source":"x"}
            {columns: {names: [a, b]}}                           | x       | {"failure":"invalid: message: must have 2 columns, and has too few"}
            {columns: {names: [a, b]}}, {set: {c: x}}            | x y z   | {"failure":"invalid: message: must have 2 columns, and has too many"}
            {regex: {pattern: 'u=(?<u>\\w+)(?: p=(?<p>\\d+))?'}} | é u=bob | {"u":"bob"}
            {regex: {pattern: 'u=(?<u>\\w+)'}}                   | none    | {}
            {set: {a: 1.5, b: "1", c: true, d: 0x1F, e: ""}}     | x       | {"a":1.5,"b":"1","c":true,"d":"0x1F","e":""}
            {set: {message: "{input}/{message}/{app}"}}          | x       | {"message":"in/x/-"}
            {set: {a: x, b: y}, when: {message: x}}              | x       | {"a":"x","b":"y"}
            {set: {a: x, b: y}, when: {message: y}}              | x       | {}
            {set: {a: x}}, {rename: {a: b, app: b}}              | x       | {"b":"x"}
            {set: {a: x, b: y}}, {remove: a}, {set: {a: z}}      | x       | {"a":"z","b":"y"}
            {subnet: {field: message, ipv6: 48}}                 | 2001:db8:1:2::7 | {"subnet_id":"2001:db8:1::_48"}
            {subnet: {field: app}}                               | x       | {"failure":"invalid: app: is missing, but must be an IP address"}
            {validate: {message: [a, b]}}                        | x       | {"failure":"invalid: message: must be one of a, b"}
            {validate: {any: [{message: a}, {host: b}]}}         | x       | {"failure":"invalid: message: none of these holds: message must be a; or host must be b"}
            {timestamp: {field: message}}                        | 2026-02-30T00:00:00Z | {"failure":"invalid: message: must be a time in RFC 3339 or epoch seconds"}
            {json_extract: {extract_field: a}}                   | {"a":null} | {"a":null}
            {json_extract: {extract_fields: [a]}}, {json_extract: {field: a, extract_field: b}} | {"a":{"b":1}} | {"a":{"b":1}}
            {json_extract: {extract_fields: [message, b]}}       | {"message":"m\\n","b":2} | {"message":"m\\n","b":2}
            """)
    void stepsSetJustTheirFields(String steps, String line, String expected) {
        var record = run(steps, line).getFirst().asObject();
        record.remove(List.of("timestamp", "received", "source", "host"));
        if (record.path("message").asString().equals(line)) {
            record.remove("message");
        }
        assertThat(record).isEqualTo(Json.parse(expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "2026-03-03T11:00:00.5+01:00" | 2026-03-03T10:00:00.500000Z
            "2026-03-03 11:00:00"         | 2026-03-03T10:00:00.000000Z
            1772532000.25                 | 2026-03-03T10:00:00.250000Z
            "1772532000"                  | 2026-03-03T10:00:00.000000Z
            """)
    void timestampReadsRfc3339AndEpochSecondsInTheSendersZone(String json, String expected) {
        String input = "timezone: Europe/Berlin\nsteps: [{json_extract: {extract_field: t}}, {timestamp: {field: t}}]";
        assertThat(Previews.records(input, "{\"t\":" + json + "}")
                        .getFirst()
                        .path("timestamp")
                        .asString())
                .isEqualTo(expected);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            200                            | 200 "200"                        | 2000 "20" -
            [a, b, c, d, e, f, g, h, i]    | "a" "i"                          | "j" "A" "" -
            [a, {min: 5}]                  | "a" 5                            | "b" 4
            {matches: '^a.$'}              | "aé"                             | "a" "bab" -
            {cidr: [10.0.0.0/8, "::/0"]}   | "10.1.2.3" "::ffff:10.0.0.1" "::1" | "11.0.0.0" "x" -
            {cidr: 192.0.2.7}              | "192.0.2.7"                      | "192.0.2.6"
            {type: ip}                     | "192.0.2.1" "::1"                | "192.0.2.300" 1 -
            {type: hostname}               | "a" "_x.b-c.example." "1a"       | "" "." "a..b" "-a" "a-" "a/b" "192.0.2.1"
            {type: integer}                | 1 "-07" 12345678901234567890123  | 1.5 "" "-" "1x" true
            {type: number}                 | 1 "-1.5" 2e3 "+.5"               | "" "." "1." "1e" "NaN" "0x1" "1f"
            {type: timestamp}              | "2026-03-03T10:00:00Z" 1772532000 | "2026-13-03T10:00:00Z" "x" ""
            {min: 0.1, max: 299}           | 0.1 "299" 1e2                    | 0.09 299.5 -1 "x" -
            {exists: true}                 | "" null                          | -
            {exists: false}                | -                                | ""
            {not: [a, b]}                  | "c" -                            | "a"
            {type: integer, not: {max: 3}} | 4                                | 3 4.5
            """)
    void testsPassAndRefuse(String test, String passing, String refused) {
        String steps = "{json_extract: {extract_field: v}}, {validate: {v: " + test + "}}";
        assertThat(run(steps, objects(passing))).isNotEmpty().noneMatch(record -> record.has("failure"));
        assertThat(run(steps, objects(refused)))
                .isNotEmpty()
                .allMatch(record -> record.path("failure").asString("").startsWith("invalid: v: "));
    }

    /** A dash is a missing field. */
    private static String objects(String values) {
        return Stream.of(values.split(" "))
                .map(value -> value.equals("-") ? "{}\n" : "{\"v\":" + value + "}\n")
                .collect(Collectors.joining());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{drop: {severity: DEBUG, any: [{message: a}, {message: b}]}}",
                "{drop: {severity: debug}, when: {message: [a, b]}}",
                "{drop: {}, when: {severity: debug, message: {not: c}}}"
            })
    void dropTakesJustWhatMeetsEveryClause(String step) {
        assertThat(Previews.records("steps: [" + step + "]", "<15>a\n<15>b\n<15>c\n<14>a\n"))
                .extracting(record -> record.path("severity").asString()
                        + record.path("message").asString())
                .containsExactly("debugc", "infoa");
    }

    @Test
    void fieldsDoNotOutliveTheirRecordAndFailedPiecesSkipSteps() {
        String input = "parse: none\nmax_record: 16\nsteps: [{json_extract: {extract_field: a}}]";
        assertThat(Previews.records(input, "{\"a\":1}\n{}\n{\"a\":2,\"b\":\"long enough\"}\n"))
                .extracting(record -> record.path("a").asInt(0))
                .containsExactly(1, 0, 0, 0);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {json_extract: {extract_fields: [a.timestamp]}}  | would overwrite "timestamp", which is logboom's own field. Use another name, or a prefix
            {json_extract: {extract_fields: ["a..b"]}}       | has an empty key
            {json_extract: {extract_feilds: [a]}}            | Did you mean "extract_fields"?
            {set: {raw_base64: x}}                           | would overwrite "raw_base64"
            {regex: {pattern: '(?<source>.)'}}               | would overwrite "source"
            {regex: {pattern: '(.)'}}                        | has no named group
            {rename: {app: peer}}                            | would overwrite "peer"
            {remove: [received]}                             | logboom's own field, and stays
            {columns: {names: [a, a]}}                       | names an earlier column too
            {columns: {names: [a], separator: ""}}           | is no separator
            {subnet: {field: host, ipv4: 33}}                | from 0 to 32
            {colums: {names: [a]}}                           | unknown step. Did you mean "columns"?
            {id: {}, set: {a: b}}                            | Give each step a dash of its own
            id                                               | needs a step with its settings
            {drop: {}}                                       | needs fields with tests
            {drop: {severity: error}}                        | Did you mean "err"?
            {drop: {facility: {not: [local8]}}}              | "local8" is not known
            {drop: {severity: {max: 3}}}                     | this field holds names
            {drop: {host: {match: a}}}                       | Did you mean "matches"?
            {drop: {host: {cidr: 10.0.0.0/33}}}              | is not a network
            {drop: {host: {min: 2, max: 1}}}                 | min is above max
            {drop: {any: {host: a}}}                         | needs a list of conditions
            {drop: {host: []}}                               | needs a value
            """)
    void checkNamesTheMistake(String step, String message) {
        assertThatThrownBy(() -> run(step, "")).hasMessageContaining(message);
    }

    @Test
    void aSeverityThatAStepSetsCanBeAnything() {
        assertThat(run(
                        "{json_extract: {extract_field: severity}}, {drop: {severity: TRACE}}",
                        "{\"severity\":\"TRACE\"}"))
                .isEmpty();
    }

    @Test
    void notesFieldsThatNothingSets() {
        assertThat(Previews.config("steps: [{drop: {level: x}}, {set: {level: x, date: y}}]", "format: '{levl} {date}'")
                        .notes())
                .satisfiesExactly(
                        note -> assertThat(note).contains("nothing sets the field \"level\""),
                        note -> assertThat(note).contains("\"levl\"", "Did you mean \"level\"?"),
                        note -> assertThat(note).contains("{date} is logboom's own value"));
    }
}
