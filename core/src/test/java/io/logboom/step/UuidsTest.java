package io.logboom.step;

import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.bytes.Bytes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class UuidsTest {
    @Test
    void writesDistinctVersionSevenIdsThatHoldTheTime() {
        long millis = 0x0123456789ABL;
        Set<UUID> seen = new HashSet<>();
        for (Uuids uuids : List.of(new Uuids(), new Uuids())) {
            for (int i = 0; i < 5000; i++) {
                Bytes text = new Bytes();
                uuids.append(text, millis);
                UUID id = UUID.fromString(text.toString());
                assertThat(id).hasToString(text.toString());
                assertThat(text.toString()).startsWith("01234567-89ab-7");
                assertThat(id.variant()).isEqualTo(2);
                seen.add(id);
            }
        }
        assertThat(seen).hasSize(10_000);
    }
}
