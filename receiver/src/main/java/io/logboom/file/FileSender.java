package io.logboom.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.batch.Chunk;
import io.logboom.log.Reasons;
import io.logboom.output.OutputContext;
import io.logboom.spool.Downstream;
import io.logboom.spool.Parcel;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Writes a spool's records as lines. It never waits for a disk that is full: the spool holds what follows.
 *
 * <p>Invariant: a parcel is held until it is synced, since after a failed sync it must be written again.
 */
final class FileSender implements Downstream {
    private static final long SYNC_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    /** Records that follow each other in a parcel, and share a path. */
    private static final class Run {
        final Parcel parcel;
        final String path;
        final int from;
        int to;

        @Nullable
        String refusal;

        Run(Parcel parcel, String path, int from) {
            this.parcel = parcel;
            this.path = path;
            this.from = from;
        }
    }

    private final FilePaths paths;
    private final OutputContext context;
    private final OpenFiles files;
    private final Map<String, LogFile> byPath = new HashMap<>();
    private final Deque<Run> unwritten = new ArrayDeque<>();
    private final Deque<Run> unsynced = new ArrayDeque<>();
    private final ByteBuf lines = ByteBufAllocator.DEFAULT.directBuffer();
    /** What is left to write of the first unwritten run, once that has begun. */
    private @Nullable ByteBuffer rest;

    private long heldBytes;
    private long syncDueNanos;
    private long retryDueNanos = System.nanoTime();

    FileSender(FileTarget target, OutputContext context) {
        this.paths = target.paths();
        this.context = context;
        this.files = new OpenFiles(target, context);
    }

    @Override
    public boolean hasRoom() {
        return heldBytes < context.memoryBytes() / 2;
    }

    @Override
    public void take(Parcel parcel) {
        Chunk chunk = parcel.chunk();
        heldBytes += chunk.heldBytes();
        for (int i = 0; i < chunk.count(); i++) {
            int start = chunk.destinationStart(i);
            String path = paths.relative().isConstant()
                    ? ""
                    : new String(chunk.names().array(), start, chunk.destinationEnd(i) - start, UTF_8);
            if (i == 0 || !unwritten.getLast().path.equals(path)) {
                unwritten.add(new Run(parcel, path, i));
            }
            unwritten.getLast().to = i + 1;
        }
    }

    @Override
    public long tick(long nowNanos) {
        if (nowNanos - retryDueNanos >= 0) {
            try {
                write(nowNanos);
                if (!unsynced.isEmpty() && (!hasRoom() || nowNanos - syncDueNanos >= 0)) {
                    sync();
                }
            } catch (IOException e) {
                fail(e);
                retryDueNanos = nowNanos + RETRY_NANOS;
            }
        }
        long waitNanos = files.tick(nowNanos);
        if (!unwritten.isEmpty()) {
            return Math.min(waitNanos, retryDueNanos - nowNanos);
        }
        return unsynced.isEmpty() ? waitNanos : Math.min(waitNanos, syncDueNanos - nowNanos);
    }

    private void fail(IOException cause) {
        context.stats().failing("cannot write " + paths + ": " + Reasons.of(cause));
    }

    private void write(long nowNanos) throws IOException {
        while (!unwritten.isEmpty()) {
            Run run = unwritten.getFirst();
            if (rest == null) {
                rest = linesOf(run);
            }
            run.refusal = paths.holds(run.path)
                    ? files.attempt(byPath.computeIfAbsent(run.path, this::file), rest)
                    : "it names no path below " + paths.root();
            rest = null;
            if (unsynced.isEmpty()) {
                syncDueNanos = nowNanos + SYNC_NANOS;
            }
            unsynced.add(unwritten.removeFirst());
        }
    }

    private LogFile file(String path) {
        Path whole = path.isEmpty() ? paths.onlyFile() : paths.root().resolve(path);
        return new LogFile(whole, paths.isStandardOutput());
    }

    private ByteBuffer linesOf(Run run) {
        Chunk chunk = run.parcel.chunk();
        lines.clear();
        for (int i = run.from; i < run.to; i++) {
            lines.writeBytes(chunk.values().array(), chunk.valueStart(i), chunk.valueEnd(i) - chunk.valueStart(i));
            lines.writeByte('\n');
        }
        return lines.nioBuffer();
    }

    private void sync() throws IOException {
        try {
            files.sync();
        } catch (IOException e) {
            rest = null;
            while (!unsynced.isEmpty()) {
                unwritten.addFirst(unsynced.removeLast());
            }
            throw e;
        } finally {
            // So that no file stays open that gets nothing more.
            files.syncAndCloseAll();
            byPath.clear();
        }
        unsynced.forEach(this::settle);
        unsynced.clear();
        if (unwritten.isEmpty()) {
            context.stats().delivering();
        }
    }

    private void settle(Run run) {
        if (run.refusal == null) {
            run.parcel.confirm(run.from, run.to);
        } else {
            for (int i = run.from; i < run.to; i++) {
                run.parcel.refuse(i, run.refusal);
            }
        }
        if (run.to == run.parcel.chunk().count()) {
            heldBytes -= run.parcel.chunk().heldBytes();
            run.parcel.release();
        }
    }

    @Override
    public void close() {
        try {
            write(System.nanoTime());
        } catch (IOException e) {
            fail(e);
        }
        try {
            try {
                sync();
            } finally {
                files.shutDown();
            }
        } catch (IOException e) {
            fail(e);
        }
        lines.release();
    }
}
