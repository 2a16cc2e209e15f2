package io.logboom;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.bytes.Bytes;
import io.logboom.encode.Encoder;
import io.logboom.parse.FrameParser;
import io.logboom.record.RecordView;
import io.logboom.record.Sender;
import io.logboom.time.Moment;
import io.logboom.time.Zone;
import java.time.Instant;

/** One frame as a record, for tests of the stages after the framer. */
public final class Parsed {
    public static final Instant RECEIVED = Instant.parse("2024-03-18T09:00:00Z");

    private Parsed() {}

    public static RecordView record(String frame) {
        return record(frame.getBytes(UTF_8), "192.0.2.1", RECEIVED, new FrameParser.Settings(true, UTF_8, false));
    }

    public static RecordView record(byte[] frame, String source, Instant received, FrameParser.Settings settings) {
        Moment now = new Moment();
        now.set(received.getEpochSecond(), received.getNano(), false);
        RecordView record = new RecordView();
        record.begin(new Sender(source, null, Zone.UTC), now);
        new FrameParser(settings, record).parse(frame, 0, frame.length);
        return record;
    }

    public static String encode(Encoder encoder, RecordView record) {
        Bytes out = new Bytes();
        encoder.append(out, record);
        return out.toString();
    }
}
