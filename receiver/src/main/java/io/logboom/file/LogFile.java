package io.logboom.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One path that lines are appended to. It may be closed and opened again many times.
 *
 * <p>Threads: the output's own, but for {@link #sync}.
 */
final class LogFile {
    private static final long MOVE_CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final int MAX_NAME_BYTES = 255;
    private static final int MAX_PATH_BYTES = 4095;

    private final Path path;
    private final boolean standardOutput;
    private volatile @Nullable FileChannel channel;
    private boolean regular;
    /** The file that we last wrote, and left at the end of a line. */
    private @Nullable Object identity;

    private boolean endsMidLine;
    private long checkedNanos;
    private long size;
    private long writtenMillis;
    /** Whether {@link GroupSync} has it in its next group. */
    boolean awaitsSync;

    LogFile(Path path, boolean standardOutput) {
        this.path = path;
        this.standardOutput = standardOutput;
    }

    Path path() {
        return path;
    }

    boolean isOpen() {
        return channel != null;
    }

    /** False for a pipe or device, which cannot be synced, moved or filled. */
    boolean isRegular() {
        return regular;
    }

    /** Like {@link #writtenMillis}, known only while it is open. */
    long size() {
        return size;
    }

    long writtenMillis() {
        return writtenMillis;
    }

    /** Returns the folders in which something was created. */
    List<Path> open(Creator creator) throws IOException {
        if (standardOutput) {
            channel = new FileOutputStream(FileDescriptor.out).getChannel();
            return List.of();
        }
        List<Path> changed = List.of();
        BasicFileAttributes found;
        try {
            found = Files.readAttributes(path, BasicFileAttributes.class);
        } catch (NoSuchFileException e) {
            changed = creator.createFile(path);
            found = Files.readAttributes(path, BasicFileAttributes.class);
        }
        regular = found.isRegularFile();
        if (!Objects.equals(found.fileKey(), identity) || found.size() == 0) {
            endsMidLine = regular && found.size() > 0 && Files.isReadable(path) && lastByte(found.size()) != '\n';
        }
        channel = FileChannel.open(path, StandardOpenOption.APPEND);
        identity = found.fileKey();
        size = found.size();
        // The kernel's clock for files lags a little, and would put a period's first write in the one before.
        writtenMillis =
                Math.max(size == 0 ? 0 : writtenMillis, found.lastModifiedTime().toMillis());
        checkedNanos = System.nanoTime();
        return changed;
    }

    private byte lastByte(long size) throws IOException {
        try (FileChannel reader = FileChannel.open(path)) {
            ByteBuffer last = ByteBuffer.allocate(1);
            reader.read(last, size - 1);
            return last.get(0);
        }
    }

    /** Whether waiting cannot help with a failed {@link #open}, as it does with a full disk. */
    boolean canNeverBeOpened(IOException cause) {
        if (cause instanceof AccessDeniedException
                || Files.isDirectory(path)
                || (Files.isSymbolicLink(path) && !Files.exists(path))
                || path.toString().getBytes(UTF_8).length > MAX_PATH_BYTES) {
            return true;
        }
        for (Path step = path; step.getParent() != null; step = step.getParent()) {
            Path folder = step.getParent();
            if (step.getFileName().toString().getBytes(UTF_8).length > MAX_NAME_BYTES
                    || (Files.exists(folder, LinkOption.NOFOLLOW_LINKS) && !Files.isDirectory(folder))) {
                return true;
            }
        }
        return false;
    }

    /** Whether the path no longer leads to the open file. Asks the disk only now and then. */
    boolean hasMoved() {
        long now = System.nanoTime();
        if (!regular || now - checkedNanos < MOVE_CHECK_NANOS) {
            return false;
        }
        checkedNanos = now;
        try {
            BasicFileAttributes found = Files.readAttributes(path, BasicFileAttributes.class);
            size = found.size(); // Someone may have truncated it.
            return !Objects.equals(found.fileKey(), identity);
        } catch (IOException e) {
            return true;
        }
    }

    /** If it fails, the file ends with a whole line, and the buffer's position is at the next. */
    void append(ByteBuffer lines) throws IOException {
        FileChannel out = requireNonNull(channel);
        if (endsMidLine) {
            size += out.write(ByteBuffer.wrap(new byte[] {'\n'}));
            endsMidLine = false;
        }
        int start = lines.position();
        try {
            while (lines.hasRemaining()) {
                size += out.write(lines);
            }
            writtenMillis = System.currentTimeMillis();
        } catch (IOException e) {
            takeBackPartialLine(out, lines, start);
            throw e;
        }
    }

    private void takeBackPartialLine(FileChannel out, ByteBuffer lines, int start) throws IOException {
        int written = lines.position();
        int lineStart = written;
        while (lineStart > start && lines.get(lineStart - 1) != '\n') {
            lineStart--;
        }
        if (regular && lineStart < written) {
            lines.position(lineStart);
            endsMidLine = true;
            out.truncate(out.size() - (written - lineStart));
            endsMidLine = false;
        }
    }

    /** Any thread. A file that was closed meanwhile is synced by its path. */
    void sync() throws IOException {
        FileChannel out = channel;
        if (out != null) {
            try {
                out.force(false);
                return;
            } catch (ClosedChannelException e) {
                // The output's thread got there first.
            }
        }
        Durability.sync(path);
    }

    void close() throws IOException {
        FileChannel out = channel;
        channel = null;
        if (out != null && !standardOutput) {
            out.close();
        }
    }

    @Override
    public String toString() {
        return standardOutput ? "standard output" : path.toString();
    }
}
