package io.logboom.file;

import io.logboom.log.Reasons;
import io.logboom.output.DiskSpace;
import io.logboom.output.OutputContext;
import io.logboom.route.Route;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One output's files: keeps at most {@code max_open} open, and waits out a full disk. Confined to its thread. */
final class OpenFiles {
    private final FileTarget target;
    private final OutputContext context;
    private final Creator creator;
    private final DiskSpace space;
    private final GroupSync syncs;
    private final boolean refusesPaths;
    /** The least recently used comes first. */
    private final LinkedHashMap<LogFile, LogFile> open = new LinkedHashMap<>(16, 0.75f, true);

    OpenFiles(FileTarget target, OutputContext context) {
        this.target = target;
        this.context = context;
        this.creator = new Creator(target.mode());
        this.space = new DiskSpace(target.paths().root());
        this.syncs = new GroupSync(target.paths().root(), context);
        // The dead letters have nowhere else to go.
        this.refusesPaths = !context.name().equals(Route.DEAD_LETTERS);
    }

    /** Writes all the lines, however long that takes; or returns why the file can never be opened. */
    @Nullable
    String write(LogFile file, ByteBuffer lines) {
        while (true) {
            try {
                ensureOpen(file);
                // At a stop, the reserve is there for what is still in memory.
                if (file.isRegular() && !context.stopping().getAsBoolean()) {
                    space.claim(lines.remaining());
                }
                syncs.willWrite(file);
                file.append(lines);
                context.stats().unblocked();
                return null;
            } catch (IOException e) {
                if (refusesPaths && !file.isOpen() && file.canNeverBeOpened(e)) {
                    context.stats().unblocked();
                    return "cannot open " + file + ": " + Reasons.of(e);
                }
                // Space comes back only once deleted files are closed, and so do descriptors.
                closeAll();
                syncs.tick(System.nanoTime());
                context.waitBecause("cannot write " + file + ": " + Reasons.of(e));
            }
        }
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
        syncs.foldersChanged(file.open(creator));
        open.put(file, file);
    }

    void close(LogFile file) {
        if (open.remove(file) != null) {
            try {
                file.close();
            } catch (IOException e) {
                syncs.failed(file.path(), e);
            }
        }
    }

    void closeAll() {
        List.copyOf(open.keySet()).forEach(this::close);
    }

    long tick(long nowNanos) {
        return syncs.tick(nowNanos);
    }

    void sync() throws IOException {
        syncs.syncAll();
    }

    void shutDown() throws IOException {
        try (syncs) {
            syncs.syncAll();
        } finally {
            closeAll();
        }
    }
}
