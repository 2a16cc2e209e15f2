package io.logboom.spool;

import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.batch.Chunk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each seed is one workload, which is crashed at each of its steps in turn, and then twice more at random. */
class CrashSimulationTest {
    private static final int ACTIONS = 50;
    // So small that segments end and the tail wraps every few chunks.
    private static final int MAX_BYTES = 16 * 700;
    private static final int TAIL_BYTES = 300;

    static IntStream seeds() {
        return IntStream.range(0, 24);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void everySyncedRecordIsReadBack(int seed) throws IOException {
        double failureRate = seed % 3 * 0.06;
        int step = 0;
        for (boolean crashed = true; crashed; step++) {
            World world = new World(seed, "seed %d, crash at step %d".formatted(seed, step));
            crashed = world.live(step, failureRate);
            Random fate = new Random(seed * 1_000_003L + step * 7919L);
            for (int life = 0; life < 3; life++) {
                // Otherwise it was only killed, and the kernel still has what it wrote.
                if (fate.nextInt(3) > 0) {
                    world.folder.cutPower();
                }
                if (life < 2) {
                    world.live(fate.nextInt(life == 0 ? 12 : 80), failureRate);
                }
            }
            world.checkRecovery();
        }
        assertThat(step).isGreaterThan(30);
    }

    private static final class World {
        private record Held(long number, int id) {}

        @FunctionalInterface
        private interface Action {
            void run() throws IOException;
        }

        final FaultyFolder folder;
        private final String name;
        private final Random random;
        /** Synced, and not confirmed. */
        private final Set<Integer> owed = new HashSet<>();

        private final Set<Integer> unsynced = new HashSet<>();
        private final List<Held> held = new ArrayList<>();
        private Spool spool;
        private int nextId;
        private int lastRead;

        World(int seed, String name) {
            this.folder = new FaultyFolder(seed);
            this.name = name;
            this.random = new Random(~seed * 0x9E3779B97F4A7C15L);
        }

        /** One process, from its start to its stop or crash. Returns whether it crashed. */
        boolean live(int steps, double failureRate) throws IOException {
            folder.run(steps, failureRate);
            unsynced.clear();
            held.clear();
            lastRead = -1;
            spool = null;
            try {
                persistently(this::open);
                for (int i = 0; i < ACTIONS; i++) {
                    act();
                }
                sync();
                stop();
                return false;
            } catch (FaultyFolder.Crash e) {
                if (spool != null) {
                    spool.writer.close();
                }
                return true;
            }
        }

        private void open() throws IOException {
            spool = new Spool(folder, MAX_BYTES, TAIL_BYTES, (_, _) -> {});
        }

        private void stop() {
            Spool closing = spool;
            spool = null;
            try {
                closing.close();
            } catch (IOException e) {
                // The service exits all the same.
            }
        }

        private void act() throws IOException {
            switch (random.nextInt(10)) {
                case 0, 1, 2 -> append();
                case 3, 4 -> sync();
                case 5, 6 -> read();
                case 7 -> confirm();
                case 8 -> persistently(spool::save);
                default -> persistently(spool::syncCursor);
            }
        }

        private void append() {
            int from = nextId;
            nextId += 1 + random.nextInt(6);
            persistently(() -> spool.writer.append(Chunks.of(from, nextId)));
            IntStream.range(from, nextId).forEach(unsynced::add);
        }

        private void sync() {
            persistently(spool.writer::sync);
            owed.addAll(unsynced);
            unsynced.clear();
        }

        private void read() throws IOException {
            Chunk chunk = new Chunk();
            long number = spool.read(chunk);
            for (int id : number == SpoolReader.NOTHING ? List.<Integer>of() : Chunks.idsIn(chunk)) {
                assertThat(id).as(name).isGreaterThan(lastRead);
                lastRead = id;
                held.add(new Held(number++, id));
            }
        }

        /** Mostly the oldest, as a broker would. */
        private void confirm() {
            for (int count = random.nextInt(16); count > 0 && !held.isEmpty(); count--) {
                Held record = held.remove(random.nextInt(4) == 0 ? random.nextInt(held.size()) : 0);
                owed.remove(record.id);
                unsynced.remove(record.id);
                spool.confirm(record.number, record.number + 1);
            }
        }

        private static void persistently(Action action) {
            while (true) {
                try {
                    action.run();
                    return;
                } catch (IOException e) {
                    // As the service does, it tries again.
                }
            }
        }

        void checkRecovery() throws IOException {
            folder.run(Long.MAX_VALUE, 0);
            try (Spool recovered = new Spool(folder, MAX_BYTES, TAIL_BYTES, (_, _) -> {})) {
                recovered.writer.append(Chunks.of(nextId, nextId + 1));
                List<Integer> ids = Chunks.readAll(recovered);
                assertThat(ids).as(name).isSorted().doesNotHaveDuplicates().endsWith(nextId);
                ids.forEach(owed::remove);
                assertThat(owed).as("lost with " + name).isEmpty();
            }
        }
    }
}
