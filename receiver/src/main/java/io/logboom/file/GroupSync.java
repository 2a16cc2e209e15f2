package io.logboom.file;

import io.logboom.log.Reasons;
import io.logboom.log.ThrottledLog;
import io.logboom.output.OutputContext;
import io.logboom.output.Sink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Syncs all that an output has written, in groups, on a thread of its own so that writing goes on meanwhile.
 *
 * <p>Threads: the output's thread calls every method.
 */
final class GroupSync implements AutoCloseable {
    /** Leaves the disk time to finish within the second that is promised. */
    private static final long PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(750);

    private static final long BUSY_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
    /** Beyond this, one sync of the whole file system is quicker than one for each file. */
    private static final int MAX_SINGLE_SYNCS = 32;

    private final Path root;
    private final OutputContext context;
    private final ExecutorService thread;
    private final ThrottledLog log = new ThrottledLog(GroupSync.class);
    private final AtomicReference<@Nullable IOException> failure = new AtomicReference<>();
    private final List<LogFile> files = new ArrayList<>();
    private final Set<Path> folders = new HashSet<>();
    private CompletableFuture<Void> running = CompletableFuture.completedFuture(null);
    private long dueNanos;

    GroupSync(Path root, OutputContext context) {
        this.root = root;
        this.context = context;
        this.thread = Executors.newSingleThreadExecutor(
                Thread.ofPlatform().name("sync-" + context.name()).daemon().factory());
    }

    void willWrite(LogFile file) {
        if (file.isRegular() && !file.awaitsSync) {
            if (files.isEmpty()) {
                dueNanos = System.nanoTime() + PERIOD_NANOS;
            }
            file.awaitsSync = true;
            files.add(file);
        }
    }

    void foldersChanged(List<Path> changed) {
        folders.addAll(changed);
    }

    /** Starts a group if one is due, and returns the nanoseconds until the next call. */
    long tick(long nowNanos) {
        if (files.isEmpty()) {
            return Sink.IDLE;
        }
        if (nowNanos - dueNanos < 0) {
            return dueNanos - nowNanos;
        }
        if (!running.isDone()) {
            return BUSY_NANOS;
        }
        running = CompletableFuture.runAsync(takeGroup(), thread);
        return Sink.IDLE;
    }

    /** Throws if any sync has failed since the last call: what it covered may be lost, and a retry proves nothing. */
    void syncAll() throws IOException {
        syncPending();
        IOException failed = failure.getAndSet(null);
        if (failed != null) {
            throw failed;
        }
    }

    /** Returns once nothing waits for a sync. A failure is kept for {@link #syncAll}. */
    void syncPending() {
        takeGroup().run();
        running.join();
    }

    /** For a file that its path will no longer lead to. */
    void syncNow(LogFile file) {
        running.join();
        sync(List.of(file), List.of());
    }

    private Runnable takeGroup() {
        List<LogFile> groupFiles = List.copyOf(files);
        List<Path> groupFolders = List.copyOf(folders);
        files.forEach(file -> file.awaitsSync = false);
        files.clear();
        folders.clear();
        return () -> sync(groupFiles, groupFolders);
    }

    private void sync(List<LogFile> groupFiles, List<Path> groupFolders) {
        try {
            if (groupFiles.size() + groupFolders.size() > MAX_SINGLE_SYNCS && Durability.canSyncFileSystem()) {
                Durability.syncFileSystem(root);
                return;
            }
            for (LogFile file : groupFiles) {
                file.sync();
            }
            for (Path folder : groupFolders) {
                Durability.sync(folder);
            }
        } catch (IOException e) {
            failed(root, e);
        }
    }

    /** Any thread. */
    void failed(Path path, IOException cause) {
        failure.set(cause);
        String reason = "cannot sync %s: %s".formatted(path, Reasons.of(cause));
        context.stats().error(reason);
        log.warn(() -> "Output %s %s. Its last records may not be on the disk".formatted(context.name(), reason));
    }

    @Override
    public void close() {
        thread.shutdown();
    }
}
