package io.logboom.stats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.bytes.Bytes;
import io.logboom.encode.Encoder;
import io.logboom.record.Field;
import io.logboom.record.RecordView;
import io.logboom.record.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/**
 * Copies matching records out of the pipeline for one reader, and never makes a lane wait. Once the copies fill their
 * allowance, a record costs only its match and a count, until the reader has come by.
 *
 * <p>Threads: any lane offers; one thread drains.
 */
public final class Tap {
    static final int ALLOWANCE_BYTES = 512 * 1024;

    private final Field[] fields;
    private final byte[][][] wanted;
    private final Queue<String> lines = new ConcurrentLinkedQueue<>();
    private final AtomicInteger heldBytes = new AtomicInteger();
    private final LongAdder skipped = new LongAdder();

    /** A record matches if each of the fields has one of its values. */
    public Tap(Map<String, List<String>> values) {
        fields = values.keySet().stream().map(Field::named).toArray(Field[]::new);
        wanted = values.values().stream()
                .map(texts -> texts.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new))
                .toArray(byte[][][]::new);
    }

    /** {@code encoder} is the calling lane's own. */
    void offer(RecordView record, Encoder encoder) {
        for (int i = 0; i < fields.length; i++) {
            if (!isAnyOf(record.get(fields[i]), wanted[i])) {
                return;
            }
        }
        if (heldBytes.get() >= ALLOWANCE_BYTES) {
            skipped.increment();
            return;
        }
        Bytes json = new Bytes(512);
        encoder.append(json, record);
        String line = json.toString();
        heldBytes.addAndGet(line.length());
        lines.add(line);
    }

    private static boolean isAnyOf(Value value, byte[][] texts) {
        for (byte[] text : texts) {
            if (value.isPresent() && Arrays.equals(value.bytes(), value.start(), value.end(), text, 0, text.length)) {
                return true;
            }
        }
        return false;
    }

    /** Takes the copies, and renews the allowance. */
    public List<String> drain() {
        List<String> drained = new ArrayList<>();
        int bytes = 0;
        for (String line = lines.poll(); line != null; line = lines.poll()) {
            drained.add(line);
            bytes += line.length();
        }
        heldBytes.addAndGet(-bytes);
        return drained;
    }

    /** How many matching records were not copied, in all. */
    public long skipped() {
        return skipped.sum();
    }
}
