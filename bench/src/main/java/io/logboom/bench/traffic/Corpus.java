package io.logboom.bench.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Records to send, each with a mark by which it is found again in any output: a tilde and its number.
 *
 * @param records each without its terminator
 */
public record Corpus(List<byte[]> records) {
    public static final char MARK = '~';
    public static final int MARK_DIGITS = 6;

    /** Makes one record, which must hold the mark and no other tilde. */
    @FunctionalInterface
    public interface Shape {
        String record(Random random, String mark);

        default Charset charset() {
            return UTF_8;
        }
    }

    /** About 16 MiB of records, so that no cache or branch predictor can learn them. */
    public static Corpus of(Shape shape, long seed) {
        Random random = new Random(seed);
        List<byte[]> records = new ArrayList<>();
        for (long bytes = 0; bytes < 16 << 20; bytes += records.getLast().length) {
            String mark = MARK + String.valueOf(1_000_000 + records.size()).substring(1);
            records.add(shape.record(random, mark).getBytes(shape.charset()));
        }
        return new Corpus(records);
    }

    public double meanBytes() {
        return records.stream().mapToInt(record -> record.length + 1).average().orElseThrow();
    }

    /** All records as lines. */
    public byte[] lines() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (byte[] record : records) {
            out.writeBytes(record);
            out.write('\n');
        }
        return out.toByteArray();
    }

    /** The sum of the marks of the first {@code count} records, going round and round. */
    public long sumOfMarks(long count) {
        long size = records.size();
        long rest = count % size;
        return count / size * (size * (size - 1) / 2) + rest * (rest - 1) / 2;
    }
}
