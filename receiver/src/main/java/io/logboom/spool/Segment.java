package io.logboom.spool;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The name and header of a segment file. A segment is known by the number of its first record. */
final class Segment {
    static final int HEADER_BYTES = 16;
    private static final int VERSION = 1;
    private static final byte[] MAGIC = "LBSPOOL\n".getBytes(US_ASCII);
    private static final int DIGITS = 19;
    private static final Pattern NAME = Pattern.compile("[0-8]\\d{18}\\.seg");

    private Segment() {}

    static String name(long first) {
        return String.format(Locale.ROOT, "%019d.seg", first);
    }

    /** The size of each segment in the folder. */
    static NavigableMap<Long, Long> list(Folder folder) throws IOException {
        TreeMap<Long, Long> segments = new TreeMap<>();
        folder.sizes().forEach((file, size) -> {
            if (NAME.matcher(file).matches()) {
                segments.put(Long.parseLong(file, 0, DIGITS, 10), size);
            }
        });
        return segments;
    }

    /** Tells one place in a spool from the others. */
    static long place(long segment, long offset) {
        return segment * 1_000_003 + offset;
    }

    static ByteBuffer header() {
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).put(MAGIC).putInt(VERSION);
        return header.putInt(Frame.checksum(header.slice(0, HEADER_BYTES - 4))).flip();
    }

    /** A header that is merely damaged passes, since each chunk proves itself. */
    static void checkVersion(Folder.Handle file, long first) throws IOException {
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
        file.read(header, 0);
        int version = header.getInt(MAGIC.length);
        if (version != VERSION
                && header.getInt(HEADER_BYTES - 4) == Frame.checksum(header.slice(0, HEADER_BYTES - 4))) {
            throw new IOException("%s has format %d, and this logboom reads format %d. Use the version that wrote it"
                    .formatted(name(first), version, VERSION));
        }
    }
}
