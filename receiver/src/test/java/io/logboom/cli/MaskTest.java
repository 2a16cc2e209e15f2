package io.logboom.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class MaskTest {
    private static final String PASSWORDS = "mask: [{matches: 'password=\\S+', with: 'password=***'}]\n";
    private static final String HEADER = "<14>1 2026-03-03T10:00:00Z h app - - ";

    private static String raw(String input, byte[] wire) {
        return Previews.text(Previews.config(input, "format: raw"), "out", wire, 1000);
    }

    @ParameterizedTest(name = "{0} on {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {matches: 'password=\\S+', with: 'password=***'} | - a password=x b password=y      | - a password=*** b password=***
            {matches: '^\\d+'}                               | - 123 456                        | - *** 456
            {matches: '(pin)=\\w+', with: '$1=$'}        | - pin=1 pin=2                    | - pin=$ pin=$
            {matches: 'a+', with: ''}, {matches: 'bb'}       | - baab                           | - ***
            {matches: 'password=\\S+', with: 'password=***'} | [a m="password=x" n="1"][b] text | [a m="password=***" n="1"][b] text
            {matches: 'password=\\S+', with: 'password=***'} | [a password="x y"][b n="1"] text | [a password="***"][b n="1"] text
            {matches: 'pin=\\d+'}                            | [a my_pin="1" pin=""] text       | [a my_pin="my_***" pin=""] text
            {matches: 'pin="\\d+"', with: 'pin="?"'}         | [a pin="1"] text                 | [a pin="?"] text
            {matches: '^x"y$', with: '"]\\'}                 | [a m="x\\"y"] text               | [a m="\\"\\]\\\\"] text
            {matches: '\\d{4}', with: '= ]'}                 | [a@1234 n1234="v"] 1234          | [a@___ n___="v"] = ]
            {matches: 'secret'}                              | [a m="clean\\x"] clean           | [a m="clean\\x"] clean
            """)
    void masksMessageAndStructuredDataAlikeInRaw(String rules, String sent, String masked) {
        String input = "mask: [" + rules + "]";
        assertThat(raw(input, (HEADER + sent).getBytes(UTF_8))).isEqualTo(HEADER + masked + "\n");
        JsonNode record = Previews.records(input, HEADER + sent).getFirst();
        JsonNode expected = Previews.records("", HEADER + masked).getFirst();
        assertThat(record.path("message")).isEqualTo(expected.path("message"));
        assertThat(record.path("structured_data")).isEqualTo(expected.path("structured_data"));
    }

    @Test
    void rawBase64HoldsTheMaskedFrame() {
        byte[] wire = "<14>ÿ password=huÿnter2 end".getBytes(ISO_8859_1);
        JsonNode record = Previews.records(Previews.config(PASSWORDS, ""), null, wire, 1000)
                .getFirst();
        assertThat(Base64.getDecoder().decode(record.path("raw_base64").asString()))
                .isEqualTo("<14>ÿ password=*** end".getBytes(ISO_8859_1));
    }

    @Test
    void rawKeepsTheSendersCharsetAndEscapes() {
        Charset charset = Charset.forName("Shift_JIS");
        String input = "charset: Shift_JIS\nunescape: true\nmask: [{matches: '暗号\\t\\S+'}]";
        byte[] wire = (HEADER + "[a m=\"表 暗号\tx\"] 表#011暗号#011秘密#012次").getBytes(charset);
        byte[] masked = (HEADER + "[a m=\"表 ***\"] 表#011***#012次\n").getBytes(charset);
        assertThat(raw(input, wire)).isEqualTo(new String(masked, UTF_8));
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, false", "UTF-8, true", "Shift_JIS, true", "EUC-JP, false"})
    void noSizeCutFallsInsideAMatch(String charset, boolean unescape) {
        Random random = new Random(1);
        for (int maxRecord : new int[] {16, 50, 700, 3000}) {
            String input =
                    "parse: none\ncharset: %s\nunescape: %s\nmax_record: %d\n".formatted(charset, unescape, maxRecord)
                            + "mask: [{matches: '鍵\\tQ+;'}, {matches: '<Q+>'}]";
            StringBuilder sent = new StringBuilder();
            StringBuilder masked = new StringBuilder();
            for (int i = 0; i < 25; i++) {
                String filler = "語 ".repeat(random.nextInt(40));
                String secret = "Q".repeat(1 + random.nextInt(random.nextBoolean() ? 30 : 1019));
                sent.append(filler).append(random.nextBoolean() ? "<" + secret + ">" : "鍵\t" + secret + ";");
                masked.append(filler).append("***");
            }
            byte[] wire =
                    sent.toString().replace("\t", unescape ? "#011" : "\t").getBytes(Charset.forName(charset));
            for (int readBytes : new int[] {7, 1 << 17}) {
                List<JsonNode> pieces = Previews.records(Previews.config(input, ""), null, wire, readBytes);
                assertThat(pieces.stream()
                                .map(piece -> piece.path("message").asString())
                                .collect(Collectors.joining()))
                        .isEqualTo(masked.toString());
            }
            assertThat(raw(input, wire)).doesNotContain("Q");
        }
    }

    @Test
    void everyPieceAndFailedRecordIsMasked() {
        String wire =
                HEADER + "[a password=\"hunter2\"] " + "password=hunter2 ".repeat(20) + "\n<14>password=hunter2\n";
        String input = PASSWORDS + "max_record: 100\nsteps: [{set: {copy: '{raw}'}}, {validate: {message: x}}]";
        List<JsonNode> records = Previews.records(input, wire);
        assertThat(records).hasSizeGreaterThan(4).allMatch(record -> record.has("failure"));
        assertThat(records + raw(input, wire.getBytes(UTF_8))).doesNotContain("hunter", "ter2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {matches: 'a*'}              | can match no text at all
            {with: x}                    | matches: is missing
            {matches: 'a', with: '$1'}   | names no group
            """)
    void checkNamesTheMistake(String rule, String message) {
        assertThatThrownBy(() -> Previews.config("mask: [" + rule + "]", "")).hasMessageContaining(message);
    }
}
