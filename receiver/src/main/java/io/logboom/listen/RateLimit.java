package io.logboom.listen;

import java.net.InetAddress;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Gives each address a number of bytes a second, and a second's worth at once. An address keeps its debt across
 * connections. Thread-safe.
 */
final class RateLimit {
    private static final long SECOND_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final int MAX_ADDRESSES = 65_536;

    private static final class Account {
        /** When all that it has sent will have been paid for. */
        long paidAtNanos;
    }

    private final long bytesPerSecond;
    private final LinkedHashMap<InetAddress, Account> leastRecentFirst = new LinkedHashMap<>(16, 0.75f, true);

    private RateLimit(long bytesPerSecond) {
        this.bytesPerSecond = bytesPerSecond;
    }

    /** Null for no limit. A reload that leaves the rate alone keeps the debts. */
    static @Nullable RateLimit of(Guards guards, @Nullable RateLimit earlier) {
        if (guards.bytesPerSecond() == 0) {
            return null;
        }
        return earlier != null && earlier.bytesPerSecond == guards.bytesPerSecond()
                ? earlier
                : new RateLimit(guards.bytesPerSecond());
    }

    long bytesPerSecond() {
        return bytesPerSecond;
    }

    /** Charges for the bytes, and returns 0, unless the address is in debt: then it returns how long to wait. */
    synchronized long take(InetAddress source, int bytes, long nowNanos) {
        Account account = leastRecentFirst.get(source);
        if (account == null) {
            makeRoom(nowNanos);
            account = new Account();
            account.paidAtNanos = nowNanos;
            leastRecentFirst.put(source, account);
        }
        long owedNanos = Math.max(0, account.paidAtNanos - nowNanos);
        if (owedNanos > SECOND_NANOS) {
            return owedNanos - SECOND_NANOS;
        }
        account.paidAtNanos = nowNanos + owedNanos + Math.ceilDiv(bytes * SECOND_NANOS, bytesPerSecond);
        return 0;
    }

    private void makeRoom(long nowNanos) {
        Iterator<Account> accounts = leastRecentFirst.values().iterator();
        while (accounts.hasNext()
                && (accounts.next().paidAtNanos - nowNanos <= 0 || leastRecentFirst.size() >= MAX_ADDRESSES)) {
            accounts.remove();
        }
    }
}
