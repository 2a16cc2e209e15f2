package io.logboom.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.batch.Batch;
import io.logboom.batch.Chunk;
import io.logboom.batch.KeyedBatcher;
import io.logboom.bytes.KeyTable;
import io.logboom.bytes.Scan;
import io.logboom.output.OutputContext;
import io.logboom.output.Sink;
import io.netty.buffer.ByteBufAllocator;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Sorts records into batches by path, and has each batch written. Confined to the output's thread. */
final class FileSink implements Sink {
    /** With the wait of its chunk, a record is in its file after 20 ms. */
    private static final long LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(16);
    /** With more busy paths than may be open, each write must open its file, and is worth gathering more for. */
    private static final long CROWDED_LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private static final int FULL_BATCH_BYTES = 256 * 1024;
    private static final long SWEEP_NANOS = TimeUnit.SECONDS.toNanos(5);

    /** A path that has had records lately. */
    private static final class Destination extends Batch {
        final LogFile file;
        long receivedMicros;
        boolean usedSinceSweep;

        Destination(byte[] names, int start, int end, LogFile file) {
            super(names, start, end);
            this.file = file;
        }
    }

    private final FilePaths paths;
    private final boolean onlyOneFile;
    private final int maxOpen;
    private final OutputContext context;
    private final RotationRequests rotations;
    private final OpenFiles files;
    private final KeyedBatcher<Destination> batcher;
    private final KeyTable<Destination> byPath = new KeyTable<>();
    private final List<Destination> destinations = new ArrayList<>();
    private long sweptNanos = System.nanoTime();

    FileSink(FileTarget target, OutputContext context) {
        this.paths = target.paths();
        this.onlyOneFile = paths.relative().isConstant();
        this.maxOpen = target.maxOpen();
        this.context = context;
        this.rotations = target.rotationRequests();
        this.files = new OpenFiles(target, context);
        this.batcher = new KeyedBatcher<>(
                ByteBufAllocator.DEFAULT,
                context.memoryBytes(),
                (batch, bytes) -> deliver(batch, bytes.internalNioBuffer(0, bytes.writerIndex()), batch.records()));
    }

    @Override
    public void write(Chunk chunk) {
        byte[] values = chunk.values().array();
        if (onlyOneFile) {
            // The chunk is a batch already.
            Destination only = destination(values, 0, 0);
            only.receivedMicros = chunk.receivedMicros(0);
            deliver(only, ByteBuffer.wrap(values, 0, chunk.values().length()), chunk.count());
            return;
        }
        byte[] names = chunk.names().array();
        long now = System.nanoTime();
        for (int i = 0, count = chunk.count(); i < count; i++) {
            Destination destination = destination(names, chunk.destinationStart(i), chunk.destinationEnd(i));
            if (!destination.isOpen()) {
                destination.receivedMicros = chunk.receivedMicros(i);
            }
            batcher.add(destination, values, chunk.valueStart(i), chunk.valueEnd(i), now);
            if (destination.length() >= FULL_BATCH_BYTES) {
                batcher.send(destination);
            }
        }
    }

    private Destination destination(byte[] names, int start, int end) {
        Destination known = byPath.find(names, start, end);
        return known == null ? newDestination(names, start, end) : known;
    }

    private Destination newDestination(byte[] names, int start, int end) {
        Path path =
                start == end ? paths.onlyFile() : paths.root().resolve(new String(names, start, end - start, UTF_8));
        Destination destination = new Destination(names, start, end, new LogFile(path, paths.isStandardOutput()));
        byPath.add(destination);
        destinations.add(destination);
        return destination;
    }

    private void deliver(Destination destination, ByteBuffer lines, int records) {
        destination.usedSinceSweep = true;
        String refusal = files.write(destination.file, lines);
        if (refusal == null) {
            context.stats().delivered(records, destination.receivedMicros);
        } else {
            refuse(destination, lines, records, refusal);
        }
        context.stats().saved(records);
    }

    /** Makes one dead letter per record. Where records hold line feeds, the last takes what remains. */
    private void refuse(Destination destination, ByteBuffer lines, int records, String reason) {
        byte[] bytes = new byte[lines.remaining()];
        lines.get(bytes);
        int left = records;
        for (int start = 0; start < bytes.length; left--) {
            int end = left == 1 ? bytes.length - 1 : Scan.indexOf(bytes, start, bytes.length, '\n');
            byte[] value = Arrays.copyOfRange(bytes, start, end);
            context.refusals().add(reason, destination.key(), new byte[0], value, destination.receivedMicros);
            start = end + 1;
        }
        context.stats().delivered(left, destination.receivedMicros);
    }

    @Override
    public long tick(long nowNanos) {
        long lingerNanos = destinations.size() > maxOpen ? CROWDED_LINGER_NANOS : LINGER_NANOS;
        batcher.sendOpenedBy(nowNanos - lingerNanos);
        if (nowNanos - sweptNanos >= SWEEP_NANOS) {
            sweptNanos = nowNanos;
            destinations.removeIf(this::forgetIfIdle);
        }
        answerRotationRequests();
        long waitNanos = Math.min(files.tick(nowNanos), destinations.isEmpty() ? IDLE : SWEEP_NANOS);
        Destination oldest = batcher.oldest();
        // A little late, so that one waking serves many batches.
        return oldest == null ? waitNanos : Math.min(waitNanos, oldest.openedAt() + lingerNanos - nowNanos + 1_000_000);
    }

    private void answerRotationRequests() {
        for (CompletableFuture<Void> request = rotations.next(); request != null; request = rotations.next()) {
            if (files.rotate(destination(new byte[0], 0, 0).file)) {
                request.complete(null);
            } else {
                request.completeExceptionally(new IOException("cannot rotate " + paths + "; see the log"));
            }
        }
    }

    private boolean forgetIfIdle(Destination destination) {
        if (destination.usedSinceSweep || destination.isOpen()) {
            destination.usedSinceSweep = false;
            return false;
        }
        files.close(destination.file);
        byPath.remove(destination);
        return true;
    }

    @Override
    public void sync() throws IOException {
        batcher.sendAll();
        files.sync();
    }

    @Override
    public void reopen() {
        files.syncAndCloseAll();
    }

    @Override
    public void close() throws IOException {
        batcher.sendAll();
        files.shutDown();
    }
}
