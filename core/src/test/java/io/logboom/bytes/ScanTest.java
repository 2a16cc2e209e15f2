package io.logboom.bytes;

import static java.nio.charset.StandardCharsets.US_ASCII;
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

    @Test
    void findsAndReadsWhatLoopsDoInTextOfFewCharacters() {
        Random random = new Random(6);
        byte[] alphabet = {
            '0', '1', '5', '9', '9', '9', '0', '7', '3', '/', ':', '\n', 0, 2, 8, (byte) 0xB5, (byte) 0x8A
        };
        for (int i = 0; i < 100_000; i++) {
            byte[] bytes = new byte[random.nextInt(60)];
            int kinds = 9 + random.nextInt(alphabet.length - 8);
            for (int at = 0; at < bytes.length; at++) {
                bytes[at] = alphabet[random.nextInt(kinds)];
            }
            int end = random.nextInt(bytes.length + 1);
            int start = random.nextInt(end + 1);
            assertThat(Scan.indexOfAlike(bytes, start, end, '\n', '\0'))
                    .isEqualTo(Scan.indexOfEither(bytes, start, end, '\n', '\0'));
            assertThat(Scan.indexOf(bytes, start, end, ':')).isEqualTo(Scan.indexOfEither(bytes, start, end, ':', ':'));
            int stop = IntStream.range(start, end)
                    .filter(at -> bytes[at] < '0' || bytes[at] > '9')
                    .findFirst()
                    .orElse(end);
            assertThat(Scan.skipDigits(bytes, start, end)).isEqualTo(stop);
            int count = Math.min(stop - start, 18);
            assertThat(Scan.decimal(bytes, start, start + count))
                    .isEqualTo(Long.parseLong("0" + new String(bytes, start, count, US_ASCII)));
        }
    }
}
