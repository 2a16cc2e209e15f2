package io.logboom.stream;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logboom.cli.Previews;
import io.logboom.config.InputConfig;
import io.logboom.stream.Rig.Sent;
import io.logboom.testbed.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineBreakTest {
    private static final String RECEIVED = "2026-06-01T00:00:00.000000Z";

    private static String props(String text) {
        return "line_break:\n  type: config\n  props_conf: " + Json.MAPPER.writeValueAsString(text) + "\n";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2026-03-03T10:00:00.5+01:00 x                      | 2026-03-03T09:00:00.500000Z
            INFO [2026/03/03 10:00:00] 2025-01-01 00:00:00     | 2026-03-03T10:00:00.000000Z
            pid 1234 Mar  3 10:00:00 host                      | 2026-03-03T10:00:00.000000Z
            [Tue Mar 03 10:00:00.25 2020] [error]              | 2020-03-03T10:00:00.250000Z
            192.0.2.1 - - [03/Mar/2026:10:00:00 -0700] "GET /" | 2026-03-03T17:00:00.000000Z
            06-01-2020 11:17:29.259 -0700 INFO                 | 2020-06-01T18:17:29.259000Z
            3/4/2026 1:02:03 PM x                              | 2026-03-04T13:02:03.000000Z
            Mar 03, 2026 12:00:01 AM x                         | 2026-03-03T00:00:01.000000Z
            03-Mar-2026 10:00:00.123 INFO                      | 2026-03-03T10:00:00.123000Z
            at run (/srv/app.js:14:22)                         |
            took 1 10:00:00 on 2026-03-03                      |
            2026-13-45 10:00:00                                |
            """)
    void aTimeStampStartsAnEventAndBecomesItsTime(String line, String timestamp) {
        List<Sent> sent =
                new Rig("line_break: {type: auto}").read("first\n" + line).close().sent;
        assertThat(sent)
                .extracting(Sent::timestamp)
                .isEqualTo(timestamp == null ? List.of(RECEIVED) : List.of(RECEIVED, timestamp));
    }

    @Test
    void aStampIsLookedForInTheFirst128Characters() {
        String stamp = " 2026-03-03 10:00:00\n";
        assertThat(new Rig("line_break: {type: auto}")
                        .read("a\n" + "é".repeat(100) + stamp + "x".repeat(128) + stamp)
                        .close()
                        .sent)
                .hasSize(2);
    }

    @Test
    void prefixAndFormatDecideWhichLinesHaveAStamp() {
        Rig rig = new Rig(props("TIME_PREFIX = ts=\nTIME_FORMAT = %s%3N\nMAX_TIMESTAMP_LOOKAHEAD = 13"))
                .read("a ts=1772532000123\n2026-03-03 10:00:00 b\n" + "c".repeat(200) + " ts=1772532001000\n")
                .close();
        assertThat(rig.sent)
                .extracting(Sent::timestamp)
                .containsExactly("2026-03-03T10:00:00.123000Z", "2026-03-03T10:00:01.000000Z");
    }

    @Test
    void stampsCanBeTurnedOff() {
        assertThat(new Rig(props("DATETIME_CONFIG = current\nSHOULD_LINEMERGE = 0")).read("2026-03-03 10:00:00\n").sent)
                .extracting(Sent::timestamp)
                .containsExactly(RECEIVED);
    }

    @Test
    void aLineCanForbidTheBreakThatTheOneBeforeAskedFor() {
        assertThat(new Rig(props("MUST_BREAK_AFTER = ;\nMUST_NOT_BREAK_BEFORE = ^and"))
                        .read("a;\nand b\nc;\nd\n")
                        .close()
                        .texts())
                .containsExactly("a;\nand b\nc;", "d");
    }

    @Test
    void theFirstGroupThatTakesPartIsTheBreaker() {
        String breaker = "SHOULD_LINEMERGE = f\nLINE_BREAKER = }(,)\\s*{|(?P<end>;)[[:digit:]](x)?";
        assertThat(new Rig(props(breaker)).read("{a},{b};1x").close().texts()).containsExactly("{a}", "{b}", "1x");
    }

    @Test
    void theRestOfATruncatedLineDoesNotBreakItsEvent() {
        Rig rig = new Rig(props("TRUNCATE = 5\nBREAK_ONLY_BEFORE = ^S") + "max_record: 16\n");
        assertThat(rig.read("S1\n12345" + "S".repeat(20) + "\nend\n").close().texts())
                .containsExactly("truncated:" + "S".repeat(11), "truncated:" + "S".repeat(9), "S1\n12345\nend");
    }

    @Test
    void aPropsFileIsReadAsPeopleKeepIt(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("props.conf");
        String text = """
                # note
                [default]
                CHARSET = latin-1
                TZ = Asia/Tokyo

                [app]
                TZ =
                  BREAK_ONLY_BEFORE = ^(S|\\
                2026)
                [other]
                SEDCMD-x = s/a/b/
                [app]
                SHOULD_LINEMERGE=Yes
                """;
        Files.writeString(file, "\uFEFF" + text.replace("\n", "\r\n"));
        String settings = "line_break: {type: config, sourcetype: app, props_file: '%s'}".formatted(file);
        InputConfig input = Rig.input(settings);
        Rig rig = new Rig(input)
                .read("S\né\n2026-03-03 10:00:00\n".getBytes(ISO_8859_1), () -> 3)
                .close();
        assertThat(rig.texts()).containsExactly("S\né", "2026-03-03 10:00:00");
        assertThat(rig.sent.getLast().timestamp()).isEqualTo("2026-03-03T10:00:00.000000Z");
        Files.writeString(file, "[app]\n");
        assertThat(Rig.input(settings).decodingFingerprint()).isNotEqualTo(input.decodingFingerprint());
    }

    @Test
    void aNoBreakSpaceIsASpace() {
        assertThat(new Rig(props("BREAK_ONLY_BEFORE\u00A0=\u00A0^S"))
                        .read("S1\nS2\n")
                        .close()
                        .texts())
                .containsExactly("S1", "S2");
    }

    @Test
    void checkPointsOutQuotesAndCommentsThatBecomePartOfAPattern() {
        assertThat(Previews.config(props("BREAK_ONLY_BEFORE = ^S # starts\nTIME_PREFIX = \"at\""), "")
                        .notes())
                .hasSize(2)
                .allMatch(note -> note.contains("part of the value"));
    }

    @Test
    void checkListsWhatItIgnores() {
        String settings = props("KV_MODE = json\nSEDCMD-card = s/1/x/\nLINE_BRAKER = x") + "  ignore: [SEDCMD-card]\n";
        assertThat(Previews.config(settings, "").notes())
                .singleElement()
                .asString()
                .contains("ignores KV_MODE, SEDCMD-card, LINE_BRAKER (did you mean LINE_BREAKER?)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            line_break: {type: config, props_conf: "SEDCMD-a = s/a/b/"}             | line 1, SEDCMD-a: masks
            line_break: {type: config, props_conf: "\\nTRANSFORMS-null = drop"}     | ignore: [TRANSFORMS-null]
            line_break: {type: config, props_conf: "[a]\\n[b]"}                     | several stanzas. Use one of: a, b
            line_break: {type: config, props_conf: "[web]", sourcetype: wep}        | Did you mean "web"?
            line_break: {type: config, props_conf: "LINE_BREAKER = (?<=a)(b)"}      | LINE_BREAKER: the lookbehind
            line_break: {type: config, props_conf: "SHOULD_LINEMERGE = maybe"}      | neither true nor false
            line_break: {type: config, props_conf: "TRUNCATE"}                      | line 1 is neither
            line_break: {type: config, props_conf: "MAX_EVENTS=3 TRUNCATE=5"}       | line 1, MAX_EVENTS
            line_break: {type: config, props_file: absent.conf}                     | absent.conf cannot be read
            line_break: {type: config}                                              | either props_conf or props_file
            line_break: {type: auto, truncate: 5}                                   | truncate: unknown key
            line_break: {type: advanced, line_breaker: 'a*'}                        | can match empty text
            framing: {delimiter: '(a)(b)'}                                          | has 2 capture groups
            framing: {pattern: 'a?'}                                                | can match empty text
            framing: {location: end}                                                | either delimiter or pattern
            multiline: {start: a, end: b}                                           | exactly one of
            multiline: {preset: [java, pyton]}                                      | Did you mean "python"?
            """)
    void checkNamesWhatItCannotDo(String settings, String message) {
        assertThatThrownBy(() -> Rig.input(settings)).hasMessageContaining(message);
    }

    @Test
    void lineBreakExcludesFramingAndMultiline() {
        assertThatThrownBy(() -> Rig.input("line_break: {type: auto}\nframing: lines\nmultiline: {preset: java}"))
                .hasMessageContaining("framing: cannot be used with line_break")
                .hasMessageContaining("multiline: cannot be used with line_break");
    }
}
