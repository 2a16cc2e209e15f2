package io.logboom.file;

import static java.util.Objects.requireNonNull;

import io.logboom.log.Reasons;
import io.logboom.log.ThrottledLog;
import io.logboom.output.DiskSpace;
import io.logboom.output.OutputContext;
import io.logboom.route.Route;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One output's files: keeps at most {@code max_open} open, rotates them, and waits out a full disk. Confined to its
 * thread.
 */
final class OpenFiles {
    private final FileTarget target;
    private final Keeping keeping;
    private final OutputContext context;
    private final Creator creator;
    private final DiskSpace space;
    private final GroupSync syncs;
    private final Housekeeper housekeeper;
    private final boolean refusesPaths;
    private final ThrottledLog log = new ThrottledLog(OpenFiles.class);
    /** The least recently used comes first. */
    private final LinkedHashMap<LogFile, LogFile> open = new LinkedHashMap<>(16, 0.75f, true);

    private long tickedMillis = System.currentTimeMillis();

    OpenFiles(FileTarget target, OutputContext context) {
        this.target = target;
        this.keeping = target.keeping();
        this.context = context;
        this.creator = new Creator(target.mode());
        this.space = new DiskSpace(target.paths().root(), context.name());
        this.syncs = new GroupSync(target.paths().root(), context);
        this.housekeeper = new Housekeeper(target, context);
        // The dead letters have nowhere else to go.
        this.refusesPaths = !context.name().equals(Route.DEAD_LETTERS);
    }

    /** Writes all the lines, however long that takes; or returns why the file can never be opened. */
    @Nullable
    String write(LogFile file, ByteBuffer lines) {
        while (true) {
            try {
                String refusal = attempt(file, lines);
                context.stats().unblocked();
                return refusal;
            } catch (IOException e) {
                context.waitBecause("cannot write " + file + ": " + Reasons.of(e));
            }
        }
    }

    /** Like {@link #write}, but throws where that would wait. The buffer's position shows how far it came. */
    @Nullable
    String attempt(LogFile file, ByteBuffer lines) throws IOException {
        int end = lines.limit();
        while (lines.hasRemaining()) {
            try {
                ensureOpen(file);
                int fitting = endOfWhatFits(file, lines);
                if (fitting == lines.position() && rotate(file)) {
                    continue;
                }
                // At a stop, the reserve is there for what is still in memory.
                if (file.isRegular() && !context.stopping().getAsBoolean()) {
                    space.claim(lines.remaining());
                }
                ensureOpen(file);
                syncs.willWrite(file);
                file.append(lines.limit(fitting == lines.position() ? end : fitting));
            } catch (IOException e) {
                if (refusesPaths && !file.isOpen() && file.canNeverBeOpened(e)) {
                    return "cannot open " + file + ": " + Reasons.of(e);
                }
                // Space comes back only once deleted files are closed, and so do descriptors.
                closeAll();
                syncs.tick(System.nanoTime());
                housekeeper.wake();
                throw e;
            } finally {
                lines.limit(end);
            }
        }
        return null;
    }

    /** Where the lines end that may still go into this file. An empty file takes one line of any size. */
    private int endOfWhatFits(LogFile file, ByteBuffer lines) {
        if (!file.isRegular()) {
            return lines.limit();
        }
        if (file.size() > 0 && keeping.isLaterPeriod(file.writtenMillis(), System.currentTimeMillis())) {
            return lines.position();
        }
        long room = Math.max(0, keeping.rotateBytes() - file.size());
        if (room >= lines.remaining()) {
            return lines.limit();
        }
        if (!target.escapesLineFeeds()) {
            // A line feed may be inside a record, so the batch stays whole.
            return file.size() > 0 ? lines.position() : lines.limit();
        }
        int end = lines.position() + (int) room;
        while (end > lines.position() && lines.get(end - 1) != '\n') {
            end--;
        }
        while (file.size() == 0 && (end == lines.position() || lines.get(end - 1) != '\n')) {
            end++;
        }
        return end;
    }

    private void ensureOpen(LogFile file) throws IOException {
        if (open.get(file) != null) {
            if (!file.hasMoved()) {
                return;
            }
            syncs.syncNow(file);
            close(file);
        }
        if (open.size() >= target.maxOpen()) {
            close(open.firstEntry().getKey());
        }
        target.archives().claim(file.path());
        try {
            syncs.foldersChanged(file.open(creator));
        } catch (IOException e) {
            target.archives().release(file.path());
            throw e;
        }
        open.put(file, file);
    }

    /** Returns false if the file cannot be renamed. Writing on in it is then better than stopping. */
    boolean rotate(LogFile file) {
        try {
            if (file.isRegular()) {
                syncs.syncNow(file);
            }
            close(file);
            if (Files.isRegularFile(file.path(), LinkOption.NOFOLLOW_LINKS)) {
                target.archives().rotate(file.path());
                syncs.foldersChanged(List.of(requireNonNull(file.path().getParent())));
                housekeeper.wake();
            } else if (Files.exists(file.path(), LinkOption.NOFOLLOW_LINKS)) {
                throw new IOException("it is not a regular file");
            }
            return true;
        } catch (IOException e) {
            String reason = "cannot rotate %s: %s".formatted(file, Reasons.of(e));
            context.stats().error(reason);
            log.warn(() -> "Output %s %s".formatted(context.name(), reason));
            return false;
        }
    }

    void close(LogFile file) {
        if (open.remove(file) != null) {
            try {
                file.close();
            } catch (IOException e) {
                syncs.failed(file.path(), e);
            }
            target.archives().release(file.path());
        }
    }

    /** For files that were or will be renamed. A closed file is synced by its path, which may then lead to another. */
    void syncAndCloseAll() {
        syncs.syncPending();
        closeAll();
    }

    private void closeAll() {
        List.copyOf(open.keySet()).forEach(this::close);
    }

    /** Returns the nanoseconds until the next call. */
    long tick(long nowNanos) {
        long now = System.currentTimeMillis();
        if (keeping.isLaterPeriod(tickedMillis, now)) {
            // The housekeeper rotates those that get no further record.
            syncAndCloseAll();
            housekeeper.wake();
        }
        tickedMillis = now;
        long untilNextPeriod = TimeUnit.MILLISECONDS.toNanos(keeping.periodMillis() - now % keeping.periodMillis());
        return Math.min(syncs.tick(nowNanos), untilNextPeriod);
    }

    void sync() throws IOException {
        syncs.syncAll();
    }

    void shutDown() throws IOException {
        try (syncs;
                housekeeper) {
            syncs.syncAll();
        } finally {
            closeAll();
        }
    }
}
