package io.logboom.bench.traffic;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;

/** A corpus, framed once into native memory, so that sending costs little more than the system calls. */
public final class Wire {
    private final ByteBuffer bytes;
    private final int[] starts;

    public Wire(Corpus corpus, UnaryOperator<byte[]> framing) {
        List<byte[]> frames = corpus.records().stream().map(framing).toList();
        bytes = ByteBuffer.allocateDirect(
                frames.stream().mapToInt(frame -> frame.length).sum());
        starts = new int[frames.size() + 1];
        for (int i = 0; i < frames.size(); i++) {
            starts[i + 1] = bytes.put(frames.get(i)).position();
        }
    }

    public static byte[] line(byte[] record) {
        byte[] line = Arrays.copyOf(record, record.length + 1);
        line[record.length] = '\n';
        return line;
    }

    public static byte[] counted(byte[] record) {
        byte[] count = (record.length + " ").getBytes(US_ASCII);
        return ByteBuffer.allocate(count.length + record.length)
                .put(count)
                .put(record)
                .array();
    }

    /** The records {@code [from, to)}, going round and round. */
    public Deque<ByteBuffer> slices(long from, long to) {
        Deque<ByteBuffer> slices = new ArrayDeque<>();
        int size = starts.length - 1;
        for (long at = from; at < to; ) {
            int first = (int) (at % size);
            int last = (int) Math.min(size, first + (to - at));
            slices.add(bytes.slice(starts[first], starts[last] - starts[first]));
            at += last - first;
        }
        return slices;
    }
}
