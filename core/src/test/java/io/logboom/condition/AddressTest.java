package io.logboom.condition;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.bytes.Bytes;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressTest {
    @Test
    void readsMasksAndWritesAsTheJdkAndNettyDo() throws UnknownHostException {
        Random random = new Random(1);
        for (int round = 0; round < 5000; round++) {
            byte[] bytes = new byte[random.nextInt(4) == 0 ? 4 : 16];
            for (int i = 0; i < bytes.length; i += 2) {
                int group = random.nextBoolean() ? 0 : random.nextInt(1 << (1 + random.nextInt(16)));
                bytes[i] = (byte) (group >> 8);
                bytes[i + 1] = (byte) group;
            }
            InetAddress address = InetAddress.getByAddress(bytes);
            String text = random.nextBoolean() ? address.getHostAddress() : NetUtil.toAddressString(address);
            int length = random.nextInt(8 * bytes.length + 1);
            for (int bit = length; bit < 8 * bytes.length; bit++) {
                bytes[bit / 8] &= (byte) ~(0x80 >> (bit % 8));
            }
            assertThat(network(text, length))
                    .as(text + "/" + length)
                    .isEqualTo(NetUtil.toAddressString(InetAddress.getByAddress(bytes)));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "::ffff:198.51.100.200, 24, 198.51.100.0",
        "::FFFF:c633:64c8, 24, 198.51.100.0",
        "64:ff9b::192.0.2.1, 128, 64:ff9b::c000:201",
        "1:2:3:4:5:6:7::, 128, 1:2:3:4:5:6:7:0",
        "::, 64, ::"
    })
    void readsTheRarerSpellings(String text, int length, String expected) {
        assertThat(network(text, length)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "1.2.3",
                "1.2.3.4.5",
                "1.2.3.256",
                "1.2.3.04",
                "1.2.3.",
                "1..3.4",
                " 1.2.3.4",
                "1.2.3.4:53",
                ":",
                ":::",
                ":1",
                "1:",
                "1::2::3",
                "1:::2",
                "12345::",
                "g::",
                "1:2:3:4:5:6:7",
                "1:2:3:4:5:6:7:8:9",
                "1:2:3:4:5:6:7:8::",
                "1:2:3:4::5:6:7:8",
                "1:2:3:4:5:6:7:1.2.3.4",
                "::1.2.3",
                "::1.2.3.4:1",
                "[::1]",
                "fe80::1%eth0",
                "é"
            })
    void refusesWhatIsNoAddress(String text) {
        assertThat(network(text, 0)).isNull();
    }

    private static String network(String text, int length) {
        byte[] bytes = text.getBytes(UTF_8);
        Address address = new Address();
        if (!address.read(bytes, 0, bytes.length)) {
            return null;
        }
        address.keepPrefix(length);
        Bytes out = new Bytes();
        address.appendTo(out);
        return out.toString();
    }
}
