package io.logboom.spool;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A folder in memory that is as unkind as Linux may be. A power cut keeps any part of what was not synced, be it a
 * file's bytes, its length or its name. A write may fail half done. A sync may fail, and then forgets what it had to do.
 */
final class FaultyFolder implements Folder {
    /** Small, so that even the cursor can tear. */
    private static final int SECTOR_BYTES = 8;

    /** The process is dead: nothing that it does has any effect. */
    static final class Crash extends RuntimeException {
        private static final long serialVersionUID = 1;

        Crash() {
            super(null, null, false, false);
        }
    }

    private final Random random;
    private final Map<String, File> names = new TreeMap<>();
    private final Map<String, File> syncedNames = new TreeMap<>();
    private long stepsLeft = Long.MAX_VALUE;
    private double failureRate;

    FaultyFolder(long seed) {
        random = new Random(seed);
    }

    /** Starts a process that crashes after that many steps. A step is anything that changes the folder. */
    void run(long steps, double rate) {
        stepsLeft = steps;
        failureRate = rate;
    }

    void cutPower() {
        TreeSet<String> all = new TreeSet<>(names.keySet());
        all.addAll(syncedNames.keySet());
        for (String name : all) {
            File kept = (random.nextBoolean() ? names : syncedNames).get(name);
            names.compute(name, (_, _) -> kept);
        }
        names.values().forEach(File::cutPower);
        syncNames();
    }

    private void step() throws IOException {
        if (stepsLeft-- <= 0) {
            throw new Crash();
        }
        if (random.nextDouble() < failureRate) {
            throw new IOException("Input/output error");
        }
    }

    @Override
    public Map<String, Long> sizes() {
        Map<String, Long> sizes = new TreeMap<>();
        names.forEach((name, file) -> sizes.put(name, file.size()));
        return sizes;
    }

    @Override
    public Handle openToRead(String name) throws IOException {
        if (!names.containsKey(name)) {
            throw new NoSuchFileException(name);
        }
        return names.get(name);
    }

    @Override
    public Handle openToWrite(String name) throws IOException {
        step();
        return names.computeIfAbsent(name, _ -> new File());
    }

    @Override
    public void delete(String name) throws IOException {
        step();
        names.remove(name);
    }

    @Override
    public void sync() throws IOException {
        step();
        syncNames();
    }

    private void syncNames() {
        syncedNames.clear();
        syncedNames.putAll(names);
    }

    private final class File implements Handle {
        private final BitSet dirty = new BitSet();
        private byte[] cached = {};
        private byte[] stored = {};

        @Override
        public long size() {
            return cached.length;
        }

        @Override
        public void read(ByteBuffer into, long offset) {
            if (offset < cached.length) {
                into.put(cached, (int) offset, Math.min(into.remaining(), cached.length - (int) offset));
            }
        }

        @Override
        public void write(ByteBuffer bytes, long offset) throws IOException {
            boolean isAlive = stepsLeft >= 0;
            try {
                step();
            } catch (IOException | Crash e) {
                put(bytes, (int) offset, isAlive ? random.nextInt(bytes.remaining() + 1) : 0);
                throw e;
            }
            put(bytes, (int) offset, bytes.remaining());
        }

        private void put(ByteBuffer bytes, int offset, int length) {
            if (length > 0) {
                cached = Arrays.copyOf(cached, Math.max(cached.length, offset + length));
                bytes.get(cached, offset, length);
                dirty.set(offset / SECTOR_BYTES, Math.ceilDiv(offset + length, SECTOR_BYTES));
            }
        }

        @Override
        public void sync() throws IOException {
            try {
                step();
            } catch (IOException e) {
                store(stored.length, 0.5);
                throw e;
            }
            store(cached.length, 1);
        }

        void cutPower() {
            store(random.nextInt(stored.length, cached.length + 1), random.nextInt(11) / 10.0);
            cached = stored.clone();
        }

        private void store(int length, double share) {
            stored = Arrays.copyOf(stored, length);
            dirty.stream().map(sector -> sector * SECTOR_BYTES).forEach(at -> {
                if (at < length && random.nextDouble() < share) {
                    System.arraycopy(cached, at, stored, at, Math.min(SECTOR_BYTES, length - at));
                }
            });
            dirty.clear();
        }

        @Override
        public void close() {}
    }
}
