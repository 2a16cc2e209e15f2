package io.logboom.encode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.Parsed;
import io.logboom.bytes.Bytes;
import io.logboom.parse.FrameParser;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Random;
import org.junit.jupiter.api.Test;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class JsonEncoderTest {
    private static final JsonMapper STRICT = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();
    private static final String HEADER = "<38>1 2027-01-04T10:00:00.123Z web-1 sshd 812 ID47 ";

    private final JsonEncoder encoder = new JsonEncoder();

    @Test
    void writesTheFieldsInOrder() {
        assertThat(Parsed.encode(encoder, Parsed.record(HEADER + "[origin ip=\"192.0.2.7\"] a \"b\"\t\u009b")))
                .isEqualTo("""
                        {"timestamp":"2027-01-04T10:00:00.123000Z","received":"2024-03-18T09:00:00.000000Z",\
                        "source":"192.0.2.1","host":"web-1","app":"sshd","procid":"812","msgid":"ID47","facility":"auth",\
                        "severity":"info","structured_data":{"origin":{"ip":"192.0.2.7"}},"message":"a \\"b\\"\\t\\u009b"}""");
    }

    @Test
    void mergesRepeatedElementsAndParameters() {
        String json = Parsed.encode(encoder, Parsed.record(HEADER + "[a x=\"1\"][b x=\"\\q\"][c][a y=\"2\" x=\"3\"]"));
        assertThat(STRICT.readTree(json).get("structured_data").toString())
                .isEqualTo("{\"a\":{\"x\":[\"1\",\"3\"],\"y\":\"2\"},\"b\":{\"x\":\"\\\\q\"},\"c\":{}}");
    }

    @Test
    void isValidForAnyBytesAndLosesNone() throws Exception {
        Random random = new Random(3);
        String[] parts = {
            "[a", "[b", " x=\"", " y=\"", "\"", "]", "\"]", "\\", " ", "é", "€", "🙂", "plain words of some length "
        };
        for (int i = 0; i < 30_000; i++) {
            boolean syslog = random.nextBoolean();
            ByteArrayOutputStream frame = new ByteArrayOutputStream();
            frame.writeBytes(
                    (syslog ? HEADER.substring(0, HEADER.length() - random.nextInt(2) * random.nextInt(20)) : "x")
                            .getBytes(UTF_8));
            for (int n = random.nextInt(i % 100 == 0 ? 2000 : 20); n > 0; n--) {
                frame.writeBytes(
                        random.nextInt(6) == 0
                                ? new byte[] {(byte) random.nextInt(256)}
                                : parts[random.nextInt(parts.length)].getBytes(UTF_8));
            }
            byte[] bytes = frame.toByteArray();
            Bytes out = new Bytes();
            encoder.append(
                    out, Parsed.record(bytes, "::1", Parsed.RECEIVED, new FrameParser.Settings(syslog, UTF_8, false)));

            // The decoder throws on invalid UTF-8.
            JsonNode json = STRICT.readTree(UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(out.array(), 0, out.length()))
                    .toString());
            String text = new String(bytes, UTF_8);
            if (Arrays.equals(text.getBytes(UTF_8), bytes)) {
                assertThat(json.has("raw_base64")).isFalse();
                assertThat(text).endsWith(json.get("message").asString());
            } else {
                assertThat(Base64.getDecoder().decode(json.get("raw_base64").asString()))
                        .isEqualTo(bytes);
            }
            if (!syslog) {
                assertThat(json.get("message").asString().replaceAll("\uFFFD+", "?"))
                        .isEqualTo(text.replaceAll("\uFFFD+", "?"));
            }
        }
    }
}
