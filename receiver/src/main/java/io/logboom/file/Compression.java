package io.logboom.file;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** How a rotated file is stored. Its name's ending tells. */
public enum Compression {
    ZSTD(".zst"),
    GZIP(".gz"),
    NONE("");

    private static final int BUFFER_BYTES = 1 << 16;

    final String ending;

    Compression(String ending) {
        this.ending = ending;
    }

    static Compression of(Path file) {
        return Stream.of(values())
                .filter(kind -> file.toString().endsWith(kind.ending))
                .findFirst()
                .orElseThrow();
    }

    OutputStream compress(OutputStream out) throws IOException {
        return switch (this) {
            case ZSTD -> new ZstdOutputStream(out).setChecksum(true);
            case GZIP -> new GZIPOutputStream(out, BUFFER_BYTES);
            case NONE -> out;
        };
    }

    InputStream decompress(InputStream in) throws IOException {
        return switch (this) {
            case ZSTD -> new ZstdInputStream(in);
            case GZIP -> new GZIPInputStream(in, BUFFER_BYTES);
            case NONE -> in;
        };
    }
}
