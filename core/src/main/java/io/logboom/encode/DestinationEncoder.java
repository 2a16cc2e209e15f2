package io.logboom.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Hash;
import io.logboom.record.Field;
import io.logboom.record.RecordView;
import io.logboom.record.Value;
import java.util.Arrays;

/** Writes a record's path or topic: its template with safe values, or with {@code _overflow} past the limit. */
public final class DestinationEncoder implements Encoder {
    /** The longest name of a file or topic, less room for what rotation appends. */
    private static final int MAX_SEGMENT = 215;

    private static final int MAX_VALUE = 128;

    private final Encoder usual;
    private final Encoder overflow;
    private final Field[] fields;
    private final NameLimit limit;
    /** Hashes of sets that the limit has admitted in this hour. */
    private final long[] admitted = new long[4096];

    private long admittedHour;

    public DestinationEncoder(Template template, String input, SafeName.Alphabet alphabet, NameLimit limit) {
        int room = roomPerValue(template, input);
        Bytes overflowName = Bytes.of(SafeName.OVERFLOW);
        this.usual = template.encoder(input, field -> new SafeName(field, alphabet, room));
        this.overflow = template.encoder(input, _ -> (out, _) -> out.append(overflowName));
        this.fields = template.fields().stream()
                .filter(field -> !field.equals(Field.RECEIVED))
                .toArray(Field[]::new);
        this.limit = limit;
    }

    /** The values in one name, between two slashes, share what its other text leaves. */
    private static int roomPerValue(Template template, String input) {
        Bytes sample = new Bytes();
        template.encoder(input, _ -> (out, _) -> out.append('\0')).append(sample, new RecordView());
        int room = MAX_VALUE;
        for (String segment : sample.toString().split("/", -1)) {
            int values = (int) segment.chars().filter(c -> c == 0).count();
            if (values > 0) {
                room = Math.min(room, (MAX_SEGMENT - segment.getBytes(UTF_8).length) / values);
            }
        }
        return Math.max(room, SafeName.MIN_LENGTH);
    }

    @Override
    public void append(Bytes out, RecordView record) {
        (fields.length == 0 || isAdmitted(record) ? usual : overflow).append(out, record);
    }

    private boolean isAdmitted(RecordView record) {
        long hash = Hash.TABLE_SEED;
        for (Field field : fields) {
            Value value = record.get(field);
            hash = value.isPresent() ? Hash.of(hash, value.bytes(), value.start(), value.end()) : hash * 31 + 1;
        }
        long hour = record.received().seconds() / 3600;
        if (hour != admittedHour) {
            admittedHour = hour;
            Arrays.fill(admitted, 0);
        }
        int slot = (int) hash & (admitted.length - 2);
        if (admitted[slot] == hash || admitted[slot + 1] == hash) {
            return true;
        }
        if (!limit.admit(hash, record.sender().address(), hour)) {
            return false;
        }
        admitted[slot + 1] = admitted[slot];
        admitted[slot] = hash;
        return true;
    }
}
