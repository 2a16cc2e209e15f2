package io.logboom.stats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.record.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one address has sent to one input. Lanes update it once a read. Thread-safe. Times are microseconds. */
public final class SenderRow {
    private static final long SECOND = 1_000_000;
    /** The rate is taken over one to two of these. */
    private static final long WINDOW = 5 * SECOND;

    private static final long MIN_SILENCE = 60 * SECOND;
    /** A sender is silent once it has been quiet for this many of its usual gaps. */
    private static final int SILENT_GAPS = 4;

    private static final int MAX_HOSTS = 3;
    private static final int MAX_HOST_BYTES = 64;

    /** A row at one instant. {@code hosts} are the latest names in its headers, newest first. */
    public record Reading(
            String address,
            List<String> hosts,
            double rate,
            long records,
            long bytes,
            long failed,
            long quietSeconds,
            boolean silent) {}

    private final String address;
    private final long firstSeen;
    private volatile @Nullable SenderTable table;
    private List<String> hosts = List.of();
    private long lastSeen;
    private long records;
    private long bytes;
    private long failed;
    private long windows;
    private long windowStart;
    private long recordsAtWindowStart;
    private long rateStart;
    private long recordsAtRateStart;

    SenderRow(SenderTable table, String address, long now) {
        this.table = table;
        this.address = address;
        firstSeen = now;
        lastSeen = now;
        windowStart = now;
        rateStart = now;
    }

    /** False once it has been forgotten. */
    public boolean isIn(SenderTable current) {
        return current.equals(table);
    }

    void forget() {
        table = null;
    }

    public synchronized void add(long now, int newRecords, int newBytes, int newFailed) {
        if (now - windowStart >= WINDOW) {
            rateStart = windowStart;
            recordsAtRateStart = recordsAtWindowStart;
            windowStart = now;
            recordsAtWindowStart = records;
            windows++;
        }
        lastSeen = now;
        records += newRecords;
        bytes += newBytes;
        failed += newFailed;
    }

    /** Allocates, so call it for a sample of the records only. */
    public synchronized void sawHost(Value host) {
        String name = new String(host.bytes(), host.start(), Math.min(host.length(), MAX_HOST_BYTES), UTF_8);
        if (!name.equals(address) && !hosts.contains(name)) {
            List<String> latest = new ArrayList<>(List.of(name));
            latest.addAll(hosts.subList(0, Math.min(hosts.size(), MAX_HOSTS - 1)));
            hosts = List.copyOf(latest);
        }
    }

    synchronized Reading read(long now, long listenedUntil) {
        long quiet = Math.max(now - lastSeen, 0);
        double rate = quiet > 2 * WINDOW
                ? 0
                : (double) (records - recordsAtRateStart) * SECOND / (double) Math.max(now - rateStart, SECOND);
        // Gaps are counted between windows, not records, so that an hourly burst has a gap of an hour.
        long usualGap = (lastSeen - firstSeen) / Math.max(windows, 1);
        boolean silent = listenedUntil - lastSeen > Math.max(MIN_SILENCE, SILENT_GAPS * usualGap);
        return new Reading(address, hosts, rate, records, bytes, failed, quiet / SECOND, silent);
    }

    /** How much it deserves its place in a full table: nothing after a quiet day, else its records. */
    synchronized long worth(long now) {
        return now - lastSeen > 86_400 * SECOND ? -1 : records;
    }
}
