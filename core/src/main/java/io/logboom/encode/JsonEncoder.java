package io.logboom.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Words;
import io.logboom.record.Field;
import io.logboom.record.RecordView;
import io.logboom.record.Value;
import io.logboom.time.Moment;
import io.logboom.time.StampWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes a record as one JSON object, which is valid whatever bytes the record holds. */
public final class JsonEncoder implements Encoder {
    private static final Bytes TIMESTAMP = Bytes.of("{\"timestamp\":\"");
    private static final Bytes RECEIVED = Bytes.of("\",\"received\":\"");
    private static final Bytes RAW_BASE64 = Bytes.of(",\"raw_base64\":\"");
    private static final Bytes[] STANDARD_KEYS =
            Field.STANDARD.stream().map(JsonEncoder::keyOf).toArray(Bytes[]::new);

    private final StampWriter timestamps = new StampWriter();
    private final StampWriter receivedStamps = new StampWriter();
    private final StructuredDataJson structuredData = new StructuredDataJson();
    private @Nullable Bytes[] keys = {};

    /** All records of a read share their time of receipt, so its text is kept. */
    private final Bytes receivedText = new Bytes();

    private long receivedMicros = Long.MIN_VALUE;

    /** {@code ,"name":"} */
    private static Bytes keyOf(Field field) {
        byte[] name = field.name().getBytes(UTF_8);
        Bytes key = Bytes.of(",");
        JsonText.appendQuoted(key, name, 0, name.length);
        key.append(':');
        key.append('"');
        return key;
    }

    @Override
    public void append(Bytes out, RecordView record) {
        out.append(TIMESTAMP);
        timestamps.append(out, record.timestamp());
        out.append(received(record.received()));
        boolean valid = !record.isUndecodable();
        for (int slot = 0; slot < STANDARD_KEYS.length; slot++) {
            Value value = record.standard(slot);
            if (value.isPresent() && !appendShort(out, STANDARD_KEYS[slot], value)) {
                valid &= appendField(out, STANDARD_KEYS[slot], value);
            }
        }
        for (int i = 0; i < record.addedCount(); i++) {
            Field field = record.added(i);
            Value value = record.get(field);
            if (value.isPresent() && !appendShort(out, key(field), value)) {
                valid &= appendField(out, key(field), value);
            }
        }
        if (record.failure() != null) {
            appendField(out, key(Field.FAILURE), record.get(Field.FAILURE));
        }
        if (!valid) {
            Value raw = record.get(Field.RAW);
            out.append(RAW_BASE64);
            JsonText.appendBase64(out, raw.bytes(), raw.start(), raw.end());
            out.append('"');
        }
        out.append('}');
    }

    private Bytes received(Moment received) {
        if (received.micros() != receivedMicros) {
            receivedMicros = received.micros();
            receivedText.clear();
            receivedText.append(RECEIVED);
            receivedStamps.append(receivedText, received);
            receivedText.append('"');
        }
        return receivedText;
    }

    /** Most fields are short and plain, and take five stores. Returns false, having added nothing, for the others. */
    private static boolean appendShort(Bytes out, Bytes key, Value value) {
        int length = value.length();
        if (value.kind() != Value.Kind.TEXT
                || length > 16
                || key.length() > 16
                || value.start() > value.bytes().length - 16) {
            return false;
        }
        byte[] target = out.reserve(33);
        int at = out.length();
        Words.putLong(target, at, Words.getLong(key.array(), 0));
        Words.putLong(target, at + 8, Words.getLong(key.array(), 8));
        at += key.length();
        if (JsonText.putSixteen(target, at, value.bytes(), value.start()) < length) {
            return false;
        }
        target[at + length] = '"';
        out.setLength(at + length + 1);
        return true;
    }

    private boolean appendField(Bytes out, Bytes key, Value value) {
        out.append(key);
        if (value.kind() == Value.Kind.TEXT) {
            boolean valid = JsonText.append(out, value.bytes(), value.start(), value.end());
            out.append('"');
            return valid;
        }
        out.setLength(out.length() - 1); // No string after all.
        if (value.kind() == Value.Kind.STRUCTURED_DATA) {
            return structuredData.append(out, value);
        }
        out.append(value.bytes(), value.start(), value.end());
        return true;
    }

    private Bytes key(Field field) {
        if (field.slot() >= keys.length) {
            keys = Arrays.copyOf(keys, field.slot() + 1);
        }
        Bytes key = keys[field.slot()];
        if (key == null) {
            key = keyOf(field);
            keys[field.slot()] = key;
        }
        return key;
    }
}
