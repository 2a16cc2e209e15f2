package io.logboom.spool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.batch.Chunk;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Chunks of numbered records, each of which can be told from a damaged one. */
final class Chunks {
    private Chunks() {}

    static Chunk of(int from, int to) {
        Chunk chunk = new Chunk();
        for (int id = from; id < to; id++) {
            record(id).appendTo(chunk);
        }
        return chunk;
    }

    private static SpooledRecord record(int id) {
        return new SpooledRecord(
                ("topic" + id % 2).getBytes(UTF_8),
                "k".repeat(id % 3).getBytes(UTF_8),
                ("record " + id + ".".repeat(id % 7)).getBytes(UTF_8),
                Instant.ofEpochSecond(id, id),
                id);
    }

    /** Also checks every byte. */
    static List<Integer> idsIn(Chunk chunk) {
        List<Integer> ids = new ArrayList<>();
        for (int i = 0; i < chunk.count(); i++) {
            SpooledRecord actual = SpooledRecord.of(chunk, i);
            SpooledRecord expected = record((int) actual.receivedMicros());
            assertThat(actual.destination()).isEqualTo(expected.destination());
            assertThat(actual.key()).isEqualTo(expected.key());
            assertThat(actual.value()).isEqualTo(expected.value());
            assertThat(actual.timestamp()).isEqualTo(expected.timestamp());
            ids.add((int) actual.receivedMicros());
        }
        return ids;
    }

    static List<Integer> readAll(Spool spool) throws IOException {
        List<Integer> ids = new ArrayList<>();
        Chunk chunk = new Chunk();
        while (spool.read(chunk) != SpoolReader.NOTHING) {
            ids.addAll(idsIn(chunk));
        }
        return ids;
    }
}
