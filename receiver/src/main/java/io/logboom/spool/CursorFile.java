package io.logboom.spool;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;

/**
 * Keeps what is {@link Confirmed}. It is overwritten in place, so that it needs no space on a full disk. Losing it, or
 * any part of it, only repeats records.
 */
final class CursorFile implements Closeable {
    static final String NAME = "cursor";
    private static final int CURSOR_BYTES = 12;
    private static final int PREALLOCATED_BYTES = 4096;
    private static final int MAX_BYTES = 16 << 20;

    private final Folder.Handle file;

    CursorFile(Folder folder) throws IOException {
        file = folder.openToWrite(NAME);
    }

    /** Returns false if there is no sound cursor. */
    static boolean read(Folder folder, Confirmed into) {
        try (Folder.Handle file = folder.openToRead(NAME)) {
            ByteBuffer bytes = ByteBuffer.allocate(Math.clamp(file.size(), PREALLOCATED_BYTES, MAX_BYTES));
            file.read(bytes, 0);
            if (!isSound(bytes, 0, Long.BYTES)) {
                return false;
            }
            into.add(0, bytes.getLong(0));
            int runs = bytes.position(CURSOR_BYTES).getInt();
            if (runs > 0 && runs <= (bytes.remaining() - 4) / 16 && isSound(bytes, CURSOR_BYTES, 4 + 16 * runs)) {
                for (int i = 0; i < runs; i++) {
                    into.add(bytes.getLong(), bytes.getLong());
                }
            }
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private static boolean isSound(ByteBuffer bytes, int start, int length) {
        return bytes.getInt(start + length) == Frame.checksum(bytes.slice(start, length));
    }

    void write(long cursor) throws IOException {
        file.write(sealed(ByteBuffer.allocate(CURSOR_BYTES).putLong(cursor)), 0);
    }

    /** Also claims the file's space. Numbers are never used twice, so runs that were once true stay true. */
    void writeRuns(Map<Long, Long> runs) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(Math.max(PREALLOCATED_BYTES - CURSOR_BYTES, 8 + 16 * runs.size()));
        bytes.putInt(runs.size());
        runs.forEach((start, end) -> bytes.putLong(start).putLong(end));
        file.write(sealed(bytes), CURSOR_BYTES);
    }

    private static ByteBuffer sealed(ByteBuffer bytes) {
        return bytes.putInt(Frame.checksum(bytes.slice(0, bytes.position()))).clear();
    }

    void sync() throws IOException {
        file.sync();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
