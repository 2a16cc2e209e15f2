package io.logboom.bench.endurance;

import static java.util.Objects.requireNonNull;

import io.logboom.testbed.Child;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A file system of its own, which can really be filled. Mounting it takes root. */
record SmallDisk(Path folder) implements AutoCloseable {
    static SmallDisk mount(Path folder) throws IOException {
        SmallDisk disk = new SmallDisk(Files.createDirectory(folder));
        disk.run("mount", "-t", "tmpfs", "-o", "size=512m", "tmpfs", folder.toString());
        return disk;
    }

    /** To the last byte, the reserve included. */
    void fill() throws IOException {
        try (FileChannel filler =
                FileChannel.open(folder.resolve("filler"), StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            ByteBuffer zeros = ByteBuffer.allocateDirect(1 << 20);
            while (folder.toFile().getUsableSpace() > 0) {
                filler.write(zeros.clear());
            }
        } catch (IOException e) {
            // Another writer took the last block.
        }
    }

    void free() throws IOException {
        Files.delete(folder.resolve("filler"));
    }

    private void run(String... command) throws IOException {
        Child child = Child.run(requireNonNull(folder.getParent()), command);
        if (child.exitCode() != 0) {
            throw new IOException(command[0] + " failed: " + child.log());
        }
    }

    @Override
    public void close() throws IOException {
        run("umount", "--lazy", folder.toString());
    }
}
