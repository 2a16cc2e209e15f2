package io.logboom.file;

import static java.util.Objects.requireNonNull;

import io.logboom.log.Reasons;
import io.logboom.log.ThrottledLog;
import io.logboom.output.OutputContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Compresses an output's rotated files, rotates those that have gone idle, and deletes what is past retention. It works
 * from what it finds on disk, so after a crash it simply carries on. It has a thread of its own, which a full disk does
 * not stop.
 */
final class Housekeeper implements AutoCloseable {
    private static final long MIN_REST_MILLIS = 200;
    private static final long MAX_REST_MILLIS = 60_000;

    private final FileTarget target;
    private final Archives archives;
    private final Keeping keeping;
    private final OutputContext context;
    private final ThrottledLog log = new ThrottledLog(Housekeeper.class);
    private final Semaphore wanted = new Semaphore(0);
    private final Thread thread;
    private volatile boolean closed;

    Housekeeper(FileTarget target, OutputContext context) {
        this.target = target;
        this.archives = target.archives();
        this.keeping = target.keeping();
        this.context = context;
        this.thread = Thread.ofPlatform()
                .name("housekeeper-" + context.name())
                .daemon()
                .unstarted(this::run);
        if (!keeping.equals(Keeping.FOREVER)) {
            thread.start();
        }
    }

    /** Any thread. */
    void wake() {
        wanted.release();
    }

    private void run() {
        long restMillis = Math.clamp(
                Math.min(keeping.periodMillis(), keeping.retainMillis()) / 2, MIN_REST_MILLIS, MAX_REST_MILLIS);
        try {
            while (!closed) {
                long scanMillis = round();
                // However many files there are, looking at them takes a small share of the time.
                Thread.sleep(Math.clamp(10 * scanMillis, MIN_REST_MILLIS, MAX_REST_MILLIS));
                wanted.tryAcquire(restMillis, TimeUnit.MILLISECONDS);
                wanted.drainPermits();
            }
        } catch (InterruptedException e) {
            // Closed.
        }
    }

    /** Returns how long it took to find the files. */
    private long round() {
        long start = System.nanoTime();
        try (Archives.Hold _ = archives.hold()) {
            List<Archives.Found> files = archives.scan();
            long scanMillis = (System.nanoTime() - start) / 1_000_000;
            // Compression first, since it may save a file from the size limit; on a full disk it just fails.
            boolean changed = false;
            for (Archives.Found file : files) {
                changed |= !closed && attempt(file, this::tidy);
            }
            if (changed) {
                wake();
                files = archives.scan();
            }
            retain(files);
            return scanMillis;
        } catch (IOException e) {
            report(target.paths().root(), e);
            return 0;
        }
    }

    @FunctionalInterface
    private interface Chore {
        boolean perform(Archives.Found file) throws IOException;
    }

    /** Returns whether the chore changed something. */
    private boolean attempt(Archives.Found file, Chore chore) {
        try {
            return chore.perform(file);
        } catch (NoSuchFileException e) {
            return true;
        } catch (IOException e) {
            report(file.path(), e);
            return false;
        }
    }

    private boolean tidy(Archives.Found file) throws IOException {
        return switch (file.state()) {
            case PARTIAL -> Files.deleteIfExists(file.path());
            case ROTATED -> compress(file.path());
            case LIVE -> {
                synchronized (archives) {
                    yield file.bytes() > 0
                            && keeping.isLaterPeriod(file.modifiedMillis(), System.currentTimeMillis())
                            && archives.isAtRest(file)
                            && archives.rotate(file.path());
                }
            }
        };
    }

    private boolean compress(Path file) throws IOException {
        if (keeping.compression() == Compression.NONE || Compression.of(file) != Compression.NONE) {
            return false;
        }
        if (Archives.hasCompressedCopy(file)) {
            Durability.sync(requireNonNull(file.getParent()));
        } else {
            Archives.write(Path.of(file + keeping.compression().ending), file, out -> copy(file, out));
        }
        Files.delete(file);
        return true;
    }

    private void copy(Path file, OutputStream out) throws IOException {
        byte[] buffer = new byte[1 << 17];
        try (InputStream in = Files.newInputStream(file)) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                if (closed) {
                    throw new InterruptedIOException();
                }
                out.write(buffer, 0, count);
            }
        }
    }

    private void retain(List<Archives.Found> oldestFirst) {
        long totalBytes = oldestFirst.stream().mapToLong(Archives.Found::bytes).sum();
        long now = System.currentTimeMillis();
        for (Archives.Found file : oldestFirst) {
            boolean due = totalBytes > keeping.retainBytes() || now - file.modifiedMillis() > keeping.retainMillis();
            if (due && !closed && attempt(file, this::delete)) {
                totalBytes -= file.bytes();
            }
        }
    }

    private boolean delete(Archives.Found file) throws IOException {
        synchronized (archives) {
            // An output's only live file is its present, however long it has been idle.
            boolean present = file.state() == Archives.State.LIVE
                    && target.paths().relative().isConstant();
            if (present || !archives.isAtRest(file)) {
                return false;
            }
            Files.delete(file.path());
            archives.deleteEmptyFolders(file.path());
            return true;
        }
    }

    private void report(Path path, IOException cause) {
        if (!closed) {
            String reason = "cannot compress, rotate or delete %s: %s".formatted(path, Reasons.of(cause));
            context.stats().error(reason);
            log.warn(() -> "Output %s %s. It will try again".formatted(context.name(), reason));
        }
    }

    /** Gives up a compression in progress, which the next start does again. */
    @Override
    public void close() {
        closed = true;
        thread.interrupt();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
