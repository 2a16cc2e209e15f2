package io.logboom.bench.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.batch.Chunk;
import io.logboom.spool.Spools;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** However a spool is damaged, what is read from it was written to it, in that order. */
final class SpoolCheck {
    private static final int CHUNKS = 8;
    private static final Path SPOOL = Spools.folder(Path.of("data"), "out");
    private static final Map<Path, byte[]> FILES = new TreeMap<>();
    private static final List<String> RECORDS = new ArrayList<>();

    private SpoolCheck() {}

    /** Writes the spool into the fuzzer's working folder, by a logboom whose broker never comes. */
    static void prepare(Path folder) throws IOException {
        String config = """
                inputs: {in: {listen: "tcp://127.0.0.1:0"}}
                outputs: {out: {kafka: {bootstrap: "127.0.0.1:%d", topic: none}, format: raw}}
                """.formatted(Ports.free());
        try (Logboom logboom = Logboom.start(folder, config)) {
            for (int i = 0; i < CHUNKS; i++) {
                Ports.send(logboom.port("in"), "first %1$d\nsecond %1$d\n".formatted(i));
                LockSupport.parkNanos(100_000_000);
            }
            logboom.stop();
        }
    }

    /** Each four bytes are one edit: its kind and file, its place, and a value. */
    static void check(byte[] edits) throws IOException {
        if (FILES.isEmpty()) {
            RECORDS.addAll(read());
            Target.require(RECORDS.size() == 2 * CHUNKS, RECORDS);
            try (Stream<Path> files = Files.list(SPOOL)) {
                for (Path file : files.toList()) {
                    FILES.put(file, Files.readAllBytes(file));
                }
            }
        }
        int number = 0;
        for (Map.Entry<Path, byte[]> file : FILES.entrySet()) {
            byte[] bytes = file.getValue();
            for (int at = 0; at + 4 <= edits.length && bytes.length > 0; at += 4) {
                if (((edits[at] & 0xFF) >> 2) % FILES.size() == number) {
                    int place = ((edits[at + 1] & 0xFF) << 8 | (edits[at + 2] & 0xFF)) % bytes.length;
                    bytes = edited(bytes, edits[at] & 3, place, edits[at + 3]);
                }
            }
            Files.write(file.getKey(), bytes);
            number++;
        }
        List<String> read = read();
        Target.require(read.equals(RECORDS.stream().filter(read::contains).toList()), read);
    }

    private static byte[] edited(byte[] bytes, int kind, int place, byte value) {
        byte[] copy = bytes.clone();
        int length = Math.min(value & 0xFF, bytes.length - place);
        switch (kind) {
            case 0 -> copy[place] ^= value;
            case 1 -> Arrays.fill(copy, place, place + length, (byte) 0);
            case 2 -> System.arraycopy(bytes, place / 2, copy, place, length);
            default -> copy = Arrays.copyOf(bytes, place + (value & 0xFF));
        }
        return copy;
    }

    private static List<String> read() throws IOException {
        List<String> values = new ArrayList<>();
        Predicate<Chunk> collect = chunk -> {
            for (int i = 0; i < chunk.count(); i++) {
                values.add(new String(
                        chunk.values().array(), chunk.valueStart(i), chunk.valueEnd(i) - chunk.valueStart(i), UTF_8));
            }
            return true;
        };
        Spools.read(SPOOL, collect, _ -> {});
        return values;
    }
}
