package io.logboom.service;

import static java.util.Objects.requireNonNull;

import io.logboom.log.OperatorException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/** The lock that keeps a second process out of {@code data_dir}. The kernel lets it go when the process ends. */
public final class DataDir implements AutoCloseable {
    private final FileChannel lockFile;

    private DataDir(FileChannel lockFile) {
        this.lockFile = lockFile;
    }

    public static DataDir lock(Path folder) throws OperatorException {
        Path path = folder.resolve("lock");
        try {
            Files.createDirectories(requireNonNull(folder.getParent()));
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwxr-x---")));
            FileChannel file = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (file.tryLock() == null) {
                file.close();
                throw new OperatorException(
                        "the data_dir %s is in use by another logboom process. Stop that one, or choose another data_dir"
                                .formatted(folder));
            }
            return new DataDir(file);
        } catch (IOException e) {
            throw OperatorException.cannotWrite("the data_dir " + folder, e);
        }
    }

    @Override
    public void close() throws IOException {
        lockFile.close();
    }
}
