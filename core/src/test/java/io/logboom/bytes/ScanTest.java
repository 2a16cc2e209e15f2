package io.logboom.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScanTest {
    @Test
    void findsWhatALoopFindsWhereverTheRangeLies() {
        Random random = new Random(5);
        for (int i = 0; i < 100_000; i++) {
            byte[] bytes = new byte[random.nextInt(200)];
            random.nextBytes(bytes);
            int end = random.nextInt(bytes.length + 1);
            int start = random.nextInt(end + 1);
            assertThat(Scan.indexOfEither(bytes, start, end, '\n', '\0'))
                    .isEqualTo(IntStream.range(start, end)
                            .filter(at -> bytes[at] == '\n' || bytes[at] == 0)
                            .findFirst()
                            .orElse(end));
            assertThat(Hash.of(7, bytes, start, end))
                    .isEqualTo(Hash.of(7, Arrays.copyOfRange(bytes, start, end), 0, end - start));
        }
    }
}
