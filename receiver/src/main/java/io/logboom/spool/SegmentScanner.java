package io.logboom.spool;

import io.logboom.batch.Chunk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Finds the chunks in one segment file, past any damage. One thread's own. */
final class SegmentScanner implements Closeable {
    private static final int READ_BYTES = 64 * 1024;

    private final Folder.Handle file;
    private final long segment;
    /** The file's bytes from {@link #windowStart}. */
    private ByteBuffer window = ByteBuffer.allocate(READ_BYTES).limit(0);

    private long windowStart;
    private long offset = Segment.HEADER_BYTES;

    SegmentScanner(Folder folder, long segment) throws IOException {
        this.file = folder.openToRead(Segment.name(segment));
        this.segment = segment;
        try {
            Segment.checkVersion(file, segment);
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    long segment() {
        return segment;
    }

    long offset() {
        return offset;
    }

    /** Moves to the next sound header and returns it; or to the end, and returns null. */
    @Nullable
    Frame find(long size) throws IOException {
        for (; offset + Frame.HEADER_BYTES <= size && load(Frame.HEADER_BYTES, size); offset++) {
            Frame frame = Frame.at(window, (int) (offset - windowStart), Segment.place(segment, offset));
            if (frame != null) {
                return frame;
            }
        }
        offset = Math.max(offset, size);
        return null;
    }

    /** Whether the frame just found ends within the file. If not, its write was cut short. */
    boolean isWhole(Frame frame, long size) {
        return offset + Frame.HEADER_BYTES + frame.bodyBytes() <= size;
    }

    /** Reads the body of the frame just found. Returns false if it is damaged. */
    boolean read(Frame frame, long size, Chunk into) throws IOException {
        if (!load(Frame.HEADER_BYTES + frame.bodyBytes(), size)) {
            return false;
        }
        int body = (int) (offset - windowStart) + Frame.HEADER_BYTES;
        if (Frame.checksum(window.slice(body, frame.bodyBytes())) != frame.checksum()) {
            return false;
        }
        frame.copyBody(window, body, into);
        return true;
    }

    void skip(Frame frame) {
        offset += Frame.HEADER_BYTES + frame.bodyBytes();
    }

    /** Returns whether the window now holds that many bytes from the offset. Never reads past {@code size}. */
    private boolean load(int length, long size) throws IOException {
        if (offset + length > windowStart + window.limit()) {
            int wanted = (int) Math.min(size - offset, Math.max(READ_BYTES, length + Frame.HEADER_BYTES));
            window = wanted > window.capacity() ? ByteBuffer.allocate(wanted + wanted / 4) : window.clear();
            windowStart = offset;
            try {
                file.read(window.limit(wanted), offset);
            } finally {
                window.flip();
            }
        }
        return offset + length <= windowStart + window.limit();
    }

    ByteBuffer bytes(long start, long end) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(end - start));
        file.read(bytes, start);
        return bytes.flip();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
