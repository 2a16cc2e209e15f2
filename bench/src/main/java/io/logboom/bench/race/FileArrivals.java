package io.logboom.bench.race;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The files in one folder. */
final class FileArrivals implements Arrivals {
    private final Path folder;
    private final Map<Path, Long> scanned = new HashMap<>();
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 18);
    private Marks marks = new Marks();

    FileArrivals(Path folder) {
        this.folder = folder;
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }

    @Override
    public long progress() throws IOException {
        return files().stream().mapToLong(file -> file.toFile().length()).sum();
    }

    @Override
    @SuppressWarnings("ByteBufferBackingArray")
    public Tally tally() throws IOException {
        for (Path file : files()) {
            try (FileChannel channel = FileChannel.open(file)) {
                long position = scanned.getOrDefault(file, 0L);
                int consumed;
                do {
                    consumed = marks.scan(buffer.array(), Math.max(0, channel.read(buffer.clear(), position)));
                    position += consumed;
                } while (consumed > 0);
                scanned.put(file, position);
            }
        }
        return marks.tally();
    }

    /** Truncates rather than deletes, so that every receiver keeps its files open. */
    @Override
    public void reset() throws IOException {
        for (Path file : files()) {
            Files.write(file, new byte[0]);
        }
        scanned.clear();
        marks = new Marks();
    }
}
