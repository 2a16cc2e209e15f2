package io.logboom.spool;

import io.logboom.batch.Chunk;
import io.logboom.config.Values;
import io.logboom.log.Reasons;
import io.logboom.log.ThrottledLog;
import io.logboom.output.DiskSpace;
import io.logboom.output.OutputContext;
import io.logboom.output.Sink;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes an output's chunks to its spool, from which a {@link Forwarder} sends them on. */
final class SpooledSink implements Sink {
    private static final Logger LOG = LoggerFactory.getLogger(SpooledSink.class);
    private static final String BYTES_METRIC = "spool_bytes";
    /** Leaves the disk time to finish within the second that is promised. */
    private static final long SYNC_NANOS = TimeUnit.MILLISECONDS.toNanos(750);
    /** A spool that is being drained has room again this soon, and is not worth calling full. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final long RECHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    private final SpooledTarget target;
    private final OutputContext context;
    private final DiskSpace disk;
    private final Claim claim;
    private final Spool spool;
    private final Forwarder forwarder;
    private final ThrottledLog log = new ThrottledLog(SpooledSink.class);
    private long syncDueNanos;
    private volatile boolean closing;

    SpooledSink(SpooledTarget target, OutputContext context) throws IOException {
        this.target = target;
        this.context = context;
        this.disk = new DiskSpace(target.folder(), context.name());
        long tailBytes = Math.min(context.memoryBytes() / 4, 8 * Values.MIB);
        this.claim = Claim.of(target.folder());
        try {
            this.spool = new Spool(
                    DiskFolder.create(target.folder()), target.limits().maxBytes(), (int) tailBytes, this::lost);
        } catch (IOException e) {
            claim.close();
            throw e;
        }
        announce();
        OutputContext rest = new OutputContext(
                context.name(),
                context.memoryBytes() - tailBytes,
                context.stats(),
                context.refusals(),
                context.stopping());
        this.forwarder = new Forwarder(spool, target.destination(), rest);
        forwarder.start();
    }

    private void announce() {
        if (spool.ledger.cursorWasLost) {
            LOG.warn(
                    "The spool {} has no readable cursor. It restarts at its oldest segment, so records may be repeated",
                    target.folder());
        }
        // After a reload, the counters know of these records already.
        long waiting = context.stats().readings().containsKey(BYTES_METRIC) ? 0 : spool.ledger.waitingRecords();
        if (waiting > 0) {
            context.stats().recovered(waiting);
            LOG.info("Output {} has {} records waiting in its spool", context.name(), waiting);
        }
        context.stats().publish(BYTES_METRIC, spool.ledger::waitingBytes);
        context.stats().publish("spool_capacity_bytes", target.limits()::maxBytes);
    }

    private void lost(long records, String where) {
        String reason = "%d records in the spool %s are damaged, and were skipped. %s"
                .formatted(records, target.folder(), where);
        context.stats().dropped("damaged", records);
        context.stats().error(reason);
        log.warn(() -> "Output %s: %s".formatted(context.name(), reason));
    }

    @Override
    public void write(Chunk chunk) {
        if (spool.writer.isSynced()) {
            syncDueNanos = System.nanoTime() + SYNC_NANOS;
        }
        while (true) {
            try {
                makeRoomFor(chunk);
                disk.claim(Frame.lengthOf(chunk));
                spool.writer.append(chunk);
                break;
            } catch (IOException e) {
                syncBeforeWaiting();
                context.waitBecause(cannotWrite(e));
            }
        }
        context.stats().unblocked();
        context.stats().saved(chunk.count());
        forwarder.appended();
    }

    /** What is in memory at a stop or reload is saved even past the limit: the reload may be what mends the outage. */
    private void makeRoomFor(Chunk chunk) throws IOException {
        long start = System.nanoTime();
        while (!spool.hasRoomFor(chunk)) {
            // The segment that has just been ended may be spent already, and only the forwarder deletes it.
            forwarder.wake();
            if (target.limits().dropsOldest()) {
                dropOldest();
            } else if (closing || context.stopping().getAsBoolean()) {
                return;
            } else if (System.nanoTime() - start > PATIENCE_NANOS) {
                context.waitBecause("its spool is full (max_size is %s)"
                        .formatted(Values.sizeText(target.limits().maxBytes())));
            } else {
                spool.writer.sync();
                LockSupport.parkNanos(RECHECK_NANOS);
            }
        }
    }

    private void dropOldest() throws IOException {
        long dropped = spool.dropOldest();
        if (dropped > 0) {
            context.stats().dropped("spool_full", dropped);
            log.warn(() -> "Output %s has dropped its %d oldest records, since its spool is full"
                    .formatted(context.name(), dropped));
        }
    }

    private void syncBeforeWaiting() {
        try {
            spool.writer.sync();
        } catch (IOException e) {
            context.stats().error(cannotWrite(e));
        }
    }

    private String cannotWrite(IOException cause) {
        return "cannot write to the spool %s: %s".formatted(target.folder(), Reasons.of(cause));
    }

    @Override
    public long tick(long nowNanos) {
        if (spool.writer.isSynced()) {
            return IDLE;
        }
        if (nowNanos - syncDueNanos < 0) {
            return syncDueNanos - nowNanos;
        }
        sync();
        return IDLE;
    }

    @Override
    public void sync() {
        while (!spool.writer.isSynced()) {
            try {
                spool.writer.sync();
                context.stats().unblocked();
            } catch (IOException e) {
                context.waitBecause(cannotWrite(e));
            }
        }
    }

    @Override
    public void reopen() {
        forwarder.reopen();
    }

    @Override
    public void willClose() {
        closing = true;
    }

    @Override
    public void close() throws IOException {
        sync();
        forwarder.stop();
        try (claim) {
            spool.close();
        }
        long waiting = spool.ledger.waitingRecords();
        if (waiting > 0 && context.stopping().getAsBoolean()) {
            LOG.info("Output {} keeps {} records in its spool for the next start", context.name(), waiting);
        }
    }
}
