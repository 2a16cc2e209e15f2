package io.logboom.bench.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Scan;
import io.logboom.bytes.Utf8;
import io.logboom.encode.JsonEncoder;
import io.logboom.json.JsonExtractor;
import io.logboom.json.JsonPath;
import io.logboom.parse.FrameParser;
import io.logboom.record.Field;
import io.logboom.record.RecordView;
import io.logboom.record.Sender;
import io.logboom.record.Value;
import io.logboom.testbed.Json;
import io.logboom.time.Moment;
import io.logboom.time.StampReader;
import io.logboom.time.StampWriter;
import io.logboom.time.TimeFormat;
import io.logboom.time.Zone;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The parsers that read one frame or field. */
final class FieldChecks {
    private static final Zone BERLIN = new Zone(ZoneId.of("Europe/Berlin"));
    private static final List<List<String>> PATHS =
            List.of(List.of("a"), List.of("a", "b"), List.of("a", "c"), List.of("b"), List.of("c.d"));
    private static final JsonExtractor EXTRACTOR =
            new JsonExtractor(PATHS.stream().map(JsonPath::new).toList());

    private FieldChecks() {}

    /** The bytes around a frame change nothing, and its record is valid JSON with a real time. */
    static void syslog(byte[] bytes) {
        byte[] padded = Arrays.copyOf(bytes, bytes.length + 32);
        Arrays.fill(padded, bytes.length, padded.length, (byte) '1');
        JsonNode exact = parse(bytes, bytes.length);
        Target.require(exact.equals(parse(padded, bytes.length)), exact);
        Target.require(Instant.parse(exact.get("timestamp").asString()) != null);
    }

    private static JsonNode parse(byte[] bytes, int end) {
        RecordView record = new RecordView();
        record.begin(new Sender("192.0.2.1", null, BERLIN), now());
        new FrameParser(new FrameParser.Settings(true, UTF_8, false), record).parse(bytes, 0, end);
        Target.require(record.get(Field.MESSAGE).end() == end);
        Bytes json = new Bytes();
        new JsonEncoder().append(json, record);
        return Json.MAPPER.readTree(json.array(), 0, json.length());
    }

    private static Moment now() {
        Moment now = new Moment();
        now.set(1_800_000_000, 0, false);
        return now;
    }

    /** The first line is a format, the rest a stamp. What is read is written as java.time reads it. */
    static void stamps(byte[] bytes) {
        int start = Math.min(Scan.indexOf(bytes, 0, bytes.length, '\n') + 1, bytes.length);
        StampReader reader = new StampReader();
        requireWritable(reader, reader.iso(bytes, start, bytes.length), bytes);
        requireWritable(reader, reader.bsd(bytes, start, bytes.length), bytes);
        requireWritable(reader, reader.numeric(bytes, start, bytes.length), bytes);
        requireWritable(reader, reader.epoch(bytes, start, bytes.length), bytes);
        TimeFormat format;
        try {
            format = TimeFormat.compile(new String(bytes, 0, start, UTF_8).strip());
        } catch (IllegalArgumentException e) {
            return;
        }
        requireWritable(reader, reader.formatted(format, bytes, start, bytes.length), bytes);
    }

    private static void requireWritable(StampReader reader, int end, byte[] bytes) {
        Moment moment = new Moment();
        if (end != StampReader.NONE && reader.resolve(BERLIN, now(), moment)) {
            Bytes text = new Bytes();
            new StampWriter().append(text, moment);
            Instant read = Instant.ofEpochSecond(moment.seconds(), moment.nanos());
            Target.require(end <= bytes.length && Instant.parse(text.toString()).equals(read), text, read);
        }
    }

    /** What is extracted is valid JSON; and where Jackson accepts the whole, it is what Jackson finds. */
    static void json(byte[] bytes) {
        EXTRACTOR.scan(bytes, 0, bytes.length);
        JsonNode whole = acceptedByJackson(bytes);
        for (int i = 0; i < PATHS.size(); i++) {
            Value value = EXTRACTOR.value(i);
            JsonNode found = switch (value.kind()) {
                case JSON -> Json.parse(value.toString());
                case TEXT -> Json.MAPPER.valueToTree(value.toString());
                default -> Json.MAPPER.missingNode();
            };
            if (whole != null) {
                JsonNode expected = whole.at("/" + String.join("/", PATHS.get(i)));
                // Half of a surrogate pair has no UTF-8, and becomes U+FFFD.
                Target.require(
                        found.equals(expected) || !UTF_8.newEncoder().canEncode(expected.toString()), found, expected);
            }
        }
    }

    private static @Nullable JsonNode acceptedByJackson(byte[] bytes) {
        try {
            return Utf8.indexOfInvalid(bytes, 0, bytes.length) < bytes.length
                    ? null
                    : Json.parse(new String(bytes, UTF_8));
        } catch (JacksonException | NumberFormatException e) {
            return null;
        }
    }
}
