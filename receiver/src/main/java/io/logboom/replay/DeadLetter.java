package io.logboom.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.spool.SpooledRecord;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Base64;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A record that an output refused, as {@link Refusals} wrote it. */
record DeadLetter(String output, SpooledRecord record) {
    private static final Pattern TIMESTAMP =
            Pattern.compile("\\{\"timestamp\":\"([\\d-]{10}T[\\d:.]+Z)\",\"received\"");
    private static final JsonMapper JSON = new JsonMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build());

    /** Null for any other line: a record that failed on its way in, or one that a crash has cut. */
    static @Nullable DeadLetter parse(byte[] line) {
        try {
            JsonNode letter = JSON.readTree(line);
            // Steps can give a failed record any other field, but never this failure.
            if (!letter.path("failure").asString("").startsWith("refused: ") || !letter.has("value")) {
                return null;
            }
            Instant received = Instant.parse(letter.path("received").asString(""));
            long micros = TimeUnit.SECONDS.toMicros(received.getEpochSecond()) + received.getNano() / 1000;
            return new DeadLetter(
                    letter.path("output").asString(""),
                    new SpooledRecord(
                            bytes(letter, "destination"),
                            bytes(letter, "key"),
                            bytes(letter, "value"),
                            timestampOf(letter.path("value").asString(""), received),
                            micros));
        } catch (JacksonException | DateTimeException | IllegalArgumentException e) {
            return null;
        }
    }

    /** Packets are sorted by it. Only a record in the json format tells it. */
    private static Instant timestampOf(String value, Instant received) {
        Matcher stamp = TIMESTAMP.matcher(value);
        return stamp.lookingAt() ? Instant.parse(stamp.group(1)) : received;
    }

    private static byte[] bytes(JsonNode letter, String name) {
        JsonNode exact = letter.get(name + "_base64");
        return exact == null
                ? letter.path(name).asString("").getBytes(UTF_8)
                : Base64.getDecoder().decode(exact.asString(""));
    }
}
