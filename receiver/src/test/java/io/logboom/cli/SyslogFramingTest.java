package io.logboom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.logboom.config.Config;
import io.logboom.testbed.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SyslogFramingTest {
    private static List<String> summary(List<JsonNode> records) {
        return records.stream()
                .map(record -> Stream.of("host", "message", "failure", "raw_base64")
                        .filter(record::has)
                        .map(field -> record.get(field).asString().replace("127.0.0.1", "-"))
                        .collect(Collectors.joining("|")))
                .toList();
    }

    static Stream<Arguments> streams() {
        String limit = "max_record: 32";
        String header = "<14>1 - h a - - - ";
        return Stream.of(
                arguments("", "7 <14>a\nb\r\n05 <14>c\n", List.of("-|a\nb", "-|05 <14>c")),
                arguments("", "1710749742 <14>a\n", List.of("-|1710749742 <14>a")),
                arguments("", "20 <14>cut short", List.of("-|cut short|unfinished")),
                arguments("", "\n\r\n\0<14>a\r", List.of("-|a\r")),
                arguments("", "\uFEFF" + header + "a\r\n", List.of("h|a")),
                arguments("framing: lines", "5 <14>a\0b\n", List.of("-|5 <14>a\0b")),
                arguments("framing: octet", "2 a\n12x3 abc", List.of("-|a\n", "-|12x|unfinished")),
                arguments("parse: none", header + "a\n", List.of("-|" + header + "a")),
                arguments(limit, header + "exactly 32 b..\r\n", List.of("h|exactly 32 b..")),
                arguments(
                        limit,
                        header + "fourteen bytes<15>1 - x y - - - z\n<14>b\n",
                        List.of("h|fourteen bytes|too_long", "h|<15>1 - x y - - - z|too_long", "-|b")),
                arguments(
                        limit,
                        "36 " + header + "thirteen byte€!\n",
                        List.of("h|thirteen byte|too_long", "h|€!|too_long")));
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("streams")
    void framesAtEveryReadSize(String settings, String wire, List<String> expected) {
        byte[] bytes = wire.getBytes(UTF_8);
        for (int readBytes = 1; readBytes <= bytes.length; readBytes++) {
            assertThat(summary(Previews.records(Previews.config(settings, ""), null, bytes, readBytes)))
                    .isEqualTo(expected);
        }
    }

    @Test
    void aLongRecordIsCutBetweenTheCharactersOfItsCharset() {
        byte[] wire = ("a" + "表".repeat(20)).getBytes(Charset.forName("Shift_JIS"));
        Config config = Previews.config("charset: Shift_JIS\nmax_record: 32", "");
        assertThat(summary(Previews.records(config, null, wire, 5)))
                .containsExactly("-|a" + "表".repeat(15) + "|too_long", "-|" + "表".repeat(5) + "|too_long");
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "lines", "octet"})
    void noCutOfTheStreamChangesTheResult(String framing) throws IOException {
        Random random = new Random(6);
        Config config = Previews.config("max_record: 24\nframing: " + framing, "");
        String[] parts = {
            "<14>",
            "<14>1 - h a - - - ",
            "9 ",
            "30 ",
            "1",
            " ",
            "<",
            "\n",
            "\r",
            "\r\n",
            "\0",
            "€",
            "some text",
            "\u0080"
        };
        for (int round = 0; round < 1500; round++) {
            StringBuilder text = new StringBuilder();
            while (text.length() < 200) {
                String part = IntStream.range(0, 1 + random.nextInt(6))
                        .mapToObj(_ -> parts[random.nextInt(parts.length)])
                        .collect(Collectors.joining());
                boolean counted = random.nextInt(20) < (framing.equals("octet") ? 19 : 5);
                text.append(counted ? part.getBytes(UTF_8).length + " " : "").append(part);
            }
            byte[] wire = text.toString().getBytes(UTF_8);
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            InputStream ragged = new ByteArrayInputStream(wire) {
                @Override
                public synchronized int read(byte[] into, int at, int length) {
                    return super.read(into, at, 1 + random.nextInt(random.nextBoolean() ? 3 : 60));
                }
            };
            new Preview(config.inputs().getFirst(), null, new PrintStream(out)).feed(ragged, 1 << 17);
            assertThat(summary(Json.parseAll(out.toString(UTF_8).lines().toList())))
                    .as("%s", text)
                    .isEqualTo(summary(Previews.records(config, null, wire, wire.length)));
        }
    }
}
