package io.logboom.kafka;

import io.logboom.bytes.Words;

/** The hash by which Kafka's default partitioner places a key. The client's own is no public API. */
final class Murmur2 {
    private static final int SEED = 0x9747b28c;
    private static final int MIX = 0x5bd1e995;

    private Murmur2() {}

    static int partition(byte[] key, int partitions) {
        int hash = SEED ^ key.length;
        int whole = key.length & ~3;
        for (int at = 0; at < whole; at += 4) {
            int word = Words.getInt(key, at) * MIX;
            hash = hash * MIX ^ (word ^ word >>> 24) * MIX;
        }
        for (int at = whole; at < key.length; at++) {
            hash ^= (key[at] & 0xFF) << (8 * (at - whole));
        }
        hash = whole < key.length ? hash * MIX : hash;
        hash = (hash ^ hash >>> 13) * MIX;
        return ((hash ^ hash >>> 15) & Integer.MAX_VALUE) % partitions;
    }
}
