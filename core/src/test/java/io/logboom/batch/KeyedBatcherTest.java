package io.logboom.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBufAllocator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeyedBatcherTest {
    private static final class Key extends Batch {
        final StringBuilder added = new StringBuilder();
        final StringBuilder sent = new StringBuilder();

        Key(int number) {
            super(new byte[] {(byte) number}, 0, 1);
        }
    }

    private static KeyedBatcher<Key> batcher(long maxBytes) {
        return new KeyedBatcher<>(
                ByteBufAllocator.DEFAULT, maxBytes, (key, bytes) -> key.sent.append(bytes.toString(UTF_8)));
    }

    private static void add(KeyedBatcher<Key> batcher, Key key, String record, long now) {
        key.added.append(record);
        batcher.add(key, record.getBytes(UTF_8), 0, record.length(), now);
    }

    @Test
    void aBatchAgesFromItsFirstRecord() {
        KeyedBatcher<Key> batcher = batcher(1000);
        Key early = new Key(1);
        Key late = new Key(2);
        add(batcher, early, "a", 10);
        add(batcher, late, "b", 20);
        add(batcher, early, "c", 30);
        batcher.sendOpenedBy(19);
        assertThat(early.sent).hasToString("ac");
        assertThat(late.sent).isEmpty();
        batcher.sendAll();
    }

    @Test
    void keepsEachKeysOrderWithinItsMemory() {
        Random random = new Random(4);
        KeyedBatcher<Key> batcher = batcher(4096);
        List<Key> keys = IntStream.range(0, 50).mapToObj(Key::new).toList();
        for (int i = 0; i < 20_000; i++) {
            add(batcher, keys.get(random.nextInt(50)), i + "x".repeat(random.nextInt(i % 500 == 0 ? 5000 : 50)), i);
            assertThat(batcher.heldBytes()).isLessThanOrEqualTo(4096);
            if (random.nextInt(10) == 0) {
                batcher.send(keys.get(random.nextInt(50)));
            }
        }
        batcher.sendAll();
        assertThat(batcher.heldBytes()).isZero();
        keys.forEach(key -> assertThat(key.sent.toString()).isEqualTo(key.added.toString()));
    }
}
