package io.logboom.spool;

import static java.util.Objects.requireNonNull;

import io.logboom.file.Durability;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A real folder. */
record DiskFolder(Path path) implements Folder {
    /** Only logboom's user and group can enter it. */
    static DiskFolder create(Path path) throws IOException {
        Files.createDirectories(
                path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwxr-x---")));
        Path spools = requireNonNull(path.getParent());
        Durability.sync(spools);
        Durability.sync(requireNonNull(spools.getParent()));
        return new DiskFolder(path);
    }

    @Override
    public Map<String, Long> sizes() throws IOException {
        try (Stream<Path> files = Files.list(path)) {
            // One that a running service has just deleted has the length 0.
            return files.collect(Collectors.toMap(
                    file -> file.toFile().getName(), file -> file.toFile().length()));
        }
    }

    @Override
    public Handle openToRead(String name) throws IOException {
        return new Channel(FileChannel.open(path.resolve(name)));
    }

    @Override
    public Handle openToWrite(String name) throws IOException {
        return new Channel(FileChannel.open(path.resolve(name), StandardOpenOption.CREATE, StandardOpenOption.WRITE));
    }

    @Override
    public void delete(String name) throws IOException {
        Files.deleteIfExists(path.resolve(name));
    }

    @Override
    public void sync() throws IOException {
        Durability.sync(path);
    }

    private record Channel(FileChannel file) implements Handle {
        @Override
        public long size() throws IOException {
            return file.size();
        }

        @Override
        public void read(ByteBuffer into, long offset) throws IOException {
            long origin = offset - into.position();
            int count = 0;
            while (count >= 0 && into.hasRemaining()) {
                count = file.read(into, origin + into.position());
            }
        }

        @Override
        public void write(ByteBuffer bytes, long offset) throws IOException {
            long origin = offset - bytes.position();
            while (bytes.hasRemaining()) {
                file.write(bytes, origin + bytes.position());
            }
        }

        @Override
        public void sync() throws IOException {
            file.force(false);
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
