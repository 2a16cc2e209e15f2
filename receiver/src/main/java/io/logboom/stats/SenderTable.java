package io.logboom.stats;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One input's senders, by address. When it is full, the quarter that has sent least is forgotten, so a flood of
 * addresses that send once each displaces only its own kind. Thread-safe.
 */
public final class SenderTable {
    /** More than the default {@code max_connections}, so that connected senders do not displace each other. */
    public static final int MAX_ROWS = 25_000;

    private final Map<String, SenderRow> rows = new ConcurrentHashMap<>();
    private final AtomicLong forgotten = new AtomicLong();

    public SenderRow row(String address, long nowMicros) {
        SenderRow row = rows.get(address);
        return row == null ? add(address, nowMicros) : row;
    }

    private synchronized SenderRow add(String address, long nowMicros) {
        if (rows.size() >= MAX_ROWS) {
            forgetLeastWorthy(nowMicros);
        }
        return rows.computeIfAbsent(address, _ -> new SenderRow(this, address, nowMicros));
    }

    private void forgetLeastWorthy(long nowMicros) {
        record Ranked(String address, SenderRow row, long worth) {}
        List<Ranked> ranked = new ArrayList<>(rows.size());
        rows.forEach((address, row) -> ranked.add(new Ranked(address, row, row.worth(nowMicros))));
        ranked.sort(Comparator.comparingLong(Ranked::worth));
        for (Ranked least : ranked.subList(0, MAX_ROWS / 4)) {
            rows.remove(least.address);
            least.row.forget();
        }
        forgotten.addAndGet(MAX_ROWS / 4);
    }

    public List<SenderRow.Reading> read(long nowMicros, long listenedUntil) {
        return rows.values().stream()
                .map(row -> row.read(nowMicros, listenedUntil))
                .toList();
    }

    public int size() {
        return rows.size();
    }

    public long forgotten() {
        return forgotten.get();
    }
}
