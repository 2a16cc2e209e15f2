package io.logboom.bytes;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A hash table whose keys are runs of bytes, looked up in place with no allocation. Not thread-safe. */
public final class KeyTable<E extends KeyTable.Entry> {
    /** Extended by whatever is kept per key. */
    public static class Entry {
        private final byte[] key;
        private final int hash;
        private @Nullable Entry next;

        protected Entry(byte[] bytes, int start, int end) {
            key = Arrays.copyOfRange(bytes, start, end);
            hash = hash(bytes, start, end);
        }

        /** Not to be changed. */
        public final byte[] key() {
            return key;
        }
    }

    private @Nullable Entry[] buckets = new Entry[16];
    private int size;

    private static int hash(byte[] bytes, int start, int end) {
        return (int) Hash.of(Hash.TABLE_SEED, bytes, start, end);
    }

    @SuppressWarnings("unchecked") // Only add() stores entries.
    public @Nullable E find(byte[] bytes, int start, int end) {
        int hash = hash(bytes, start, end);
        for (Entry entry = buckets[hash & (buckets.length - 1)]; entry != null; entry = entry.next) {
            if (entry.hash == hash && Arrays.equals(entry.key, 0, entry.key.length, bytes, start, end)) {
                return (E) entry;
            }
        }
        return null;
    }

    /** Adds an entry whose key is not in the table. */
    public void add(E entry) {
        if (++size > buckets.length / 2) {
            @Nullable Entry[] old = buckets;
            buckets = new Entry[old.length * 2];
            for (Entry moving : old) {
                while (moving != null) {
                    Entry following = moving.next;
                    link(moving);
                    moving = following;
                }
            }
        }
        link(entry);
    }

    private void link(Entry entry) {
        int bucket = entry.hash & (buckets.length - 1);
        entry.next = buckets[bucket];
        buckets[bucket] = entry;
    }

    /** Removes an entry that is in the table. */
    @SuppressWarnings("ReferenceEquality")
    public void remove(E entry) {
        Entry removed = entry;
        int bucket = removed.hash & (buckets.length - 1);
        Entry before = buckets[bucket];
        if (before == removed) {
            buckets[bucket] = removed.next;
        } else {
            while (requireNonNull(before).next != removed) {
                before = before.next;
            }
            before.next = removed.next;
        }
        size--;
    }

    public int size() {
        return size;
    }
}
