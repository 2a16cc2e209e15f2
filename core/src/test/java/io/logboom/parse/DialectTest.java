package io.logboom.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.logboom.Parsed;
import io.logboom.record.Field;
import io.logboom.record.RecordView;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A dialect is a row: what follows the priority, then the stamp, host, app, process id and message found in it. */
class DialectTest {
    private static final String AT = "2024-03-18T08:15:42Z";
    private static final String NOW = Parsed.RECEIVED.toString();
    private static final String SOURCE = "192.0.2.1";

    static Stream<Arguments> headers() {
        return Stream.of(
                row("1 2024-03-18T08:15:42Z h a 1 m - text", AT, "h", "a", "1", "text"),
                row("1 2024-03-18T08:15:42Z h a - - -", AT, "h", "a", "-", ""),
                row("1 2024-03-18T08:15:42Z h a - - -  indented", AT, "h", "a", "-", " indented"),
                row("1 2024-03-18T08:15:42Z h a - - -5 degrees", AT, "h", "a", "-", "-5 degrees"),
                row("1 2024-03-18T08:15:42Z h a - - [broken=x] y", AT, "h", "a", "-", "[broken=x] y"),
                row("1 2024-03-18T08:15:42Z h some words of plain text", AT, "h", "-", "-", "some words of plain text"),
                row("1 2024-13-45T08:15:42Z h a - - - bad date", NOW, "h", "a", "-", "bad date"),
                row("1 2024-03-18t08:15:42z h a - - - lower", AT, "h", "a", "-", "lower"),
                row("1 2024-03-18T03:15:42-05 h a - - - hours only", AT, "h", "a", "-", "hours only"),
                row("1 apple a day keeps it away", NOW, SOURCE, "-", "-", "1 apple a day keeps it away"),
                row("1 1710749742.000000000 MX84 urls src=192.0.2.5", AT, "MX84", "-", "-", "urls src=192.0.2.5"),
                row("Mar 18 08:15:42 h a:  two spaces", AT, "h", "a", "-", " two spaces"),
                row("Mar 18 08:15:42 h a[1]:tight", AT, "h", "a", "1", "tight"),
                row("Mar 18 08:15:42 h a[1] no colon", AT, "h", "a", "1", "no colon"),
                row("Mar 18 08:15:42 h sshd(pam_unix)[7]: x", AT, "h", "sshd(pam_unix)", "7", "x"),
                row("Mar 18 08:15:42 h http://example.com/ down", AT, "h", "-", "-", "http://example.com/ down"),
                row("Mar 18 08:15:42 h CEF: 0|a|b", AT, "h", "-", "-", "CEF: 0|a|b"),
                row("Mar 18 08:15:42 CEF:0|a|b c", AT, SOURCE, "-", "-", "CEF:0|a|b c"),
                row("Mar 18 08:15:42 h @cee: {\"a\": 1}", AT, "h", "-", "-", "@cee: {\"a\": 1}"),
                row("Mar 18 08:15:42 {\"a\": 1}", AT, SOURCE, "-", "-", "{\"a\": 1}"),
                row("Mar 18 08:15:42 id=fw user=x: y", AT, SOURCE, "-", "-", "id=fw user=x: y"),
                row("Mar 18 08:15:42 ERROR disk full", AT, SOURCE, "-", "-", "ERROR disk full"),
                row(
                        "Mar 18 08:15:42 h last message repeated 3 times",
                        AT,
                        "h",
                        "-",
                        "-",
                        "last message repeated 3 times"),
                row("Mar 18 08:15:42 src@h/relay a: x", AT, "src@h/relay", "a", "-", "x"),
                row("Mar 18 08:15:42 fe80::1%eth0 a: x", AT, "fe80::1%eth0", "a", "-", "x"),
                row("Mar 18 08:15:42 ::1 a: x", AT, "::1", "a", "-", "x"),
                row("Mar 18 08:15:42 1234 a: x", AT, "1234", "a", "-", "x"),
                row("Mar 18 08:15:42 2024 h a: x", AT, "h", "a", "-", "x"),
                row("2024 Mar 18 08:15:42 h a: x", AT, "h", "a", "-", "x"),
                row("Mon Mar 18 08:15:42 2024 h a: x", AT, "h", "a", "-", "x"),
                row("MAR 8 08:15:42 h a: x", "2024-03-08T08:15:42Z", "h", "a", "-", "x"),
                row("Feb 30 08:15:42 h a: x", NOW, SOURCE, "-", "-", "Feb 30 08:15:42 h a: x"),
                row(" Mar 18 08:15:42 h a: x", AT, "h", "a", "-", "x"),
                row("Mar 18 08:15:42 From aix1: su: x", AT, "aix1", "su", "-", "x"),
                row("7: r1: Mar 18 08:15:42: %SYS-5-X: y", AT, "r1", "-", "-", "%SYS-5-X: y"),
                row("7: r1: 000123: .Mar 18 09:15:42 CET: %SYS-5-X: y", AT, "r1", "-", "-", "%SYS-5-X: y"),
                row("7: 000123: *Mar 18 2024 08:15:42.000 UTC: %SYS-5-X: y", AT, SOURCE, "-", "-", "%SYS-5-X: y"),
                row("7: 192.0.2.9: Mar 18 08:15:42 XYZT: %SYS-5-X: y", AT, "192.0.2.9", "-", "-", "%SYS-5-X: y"),
                row("7: r1: %SYS-5-X: y", NOW, "r1", "-", "-", "%SYS-5-X: y"),
                row("sw1: 2024 Mar 18 08:15:42 UTC: %ETH-5-X: y", AT, "sw1", "-", "-", "%ETH-5-X: y"),
                row(
                        "9: xr1 RP/0/RSP0/CPU0:Mar 18 08:15:42.000 UTC: ifmgr[1]: %PKT-3-X : y",
                        AT, "xr1", "-", "-", "ifmgr[1]: %PKT-3-X : y"),
                row("wlc1: *spamTask0: Mar 18 08:15:42.000: %CAP-3-X: y", AT, "wlc1", "-", "-", "%CAP-3-X: y"),
                row("Mar 18 2024 08:15:42: %ASA-6-302013: y", AT, SOURCE, "-", "-", "%ASA-6-302013: y"),
                row("Mar 18 2024 08:15:42 asa1: %ASA-6-302013: y", AT, "asa1", "-", "-", "%ASA-6-302013: y"),
                row("Mar 18 2024 08:15:42 asa1 %ASA-6-302013: y", AT, "asa1", "-", "-", "%ASA-6-302013: y"),
                row("Mar 18 08:15:42 %ASA-6-302013: y", AT, SOURCE, "-", "-", "%ASA-6-302013: y"),
                row("%ASA-6-302013: y", NOW, SOURCE, "-", "-", "%ASA-6-302013: y"),
                row("Mar 18 08:15:42 sw1 Rib: %BGP-5-X: y", AT, "sw1", "Rib", "-", "%BGP-5-X: y"),
                row("Mar 18 2024 16:15:42+08:00 hw1 %%01X/4/Y:z", AT, "hw1", "-", "-", "%%01X/4/Y:z"),
                row("2024-03-18 08:15:42 hw1 %%01X/4/Y:z", AT, "hw1", "-", "-", "%%01X/4/Y:z"),
                row("Mar 18 08:15:42:000 2024 h3c %%10X/4/Y: z", AT, "h3c", "-", "-", "%%10X/4/Y: z"),
                row(" 03/18/2024:08:15:42 GMT adc1 0-PPE-0 : default x", AT, "adc1", "-", "-", "default x"),
                row(" 18/03/2024:08:15:42 GMT  0-PPE-0 : default x", AT, SOURCE, "-", "-", "default x"),
                row("app[9]: x", NOW, SOURCE, "app", "9", "x"),
                row("Error: disk full", NOW, SOURCE, "-", "-", "Error: disk full"),
                row("404: not found", NOW, SOURCE, "-", "-", "404: not found"),
                row("", NOW, SOURCE, "-", "-", ""));
    }

    private static Arguments row(String... columns) {
        return arguments((Object[]) columns);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("headers")
    void readsTheHeaderAndLeavesTheRest(
            String wire, String stamp, String host, String app, String procid, String message) {
        RecordView record = Parsed.record("<14>" + wire);
        assertThat(Stream.of(Field.HOST, Field.APP, Field.PROCID, Field.MESSAGE)
                        .map(field -> record.get(field).toString()))
                .containsExactly(host, app, procid, message);
        assertThat(Instant.parse(record.get(Field.TIMESTAMP).toString())).isEqualTo(stamp);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-03-18 08:15:42 INFO main: started",
                "2024-03-18T08:15:42Z Starting the server",
                "<192>too high",
                "<>x",
                "<14",
                "worker[1]: x",
                "1 - - - - - - x"
            })
    void textWithNoSureHeaderStaysWhole(String line) {
        RecordView record = Parsed.record(line);
        assertThat(record.get(Field.MESSAGE)).hasToString(line);
        assertThat(record.get(Field.SEVERITY).isPresent()).isFalse();
    }

    @Test
    void theMessageIsAlwaysTheEndOfTheFrame() {
        Random random = new Random(1);
        List<String> frames = headers().map(row -> "<14>" + row.get()[0]).toList();
        for (int i = 0; i < 50_000; i++) {
            StringBuilder frame = new StringBuilder(frames.get(random.nextInt(frames.size())));
            frame.setCharAt(random.nextInt(frame.length()), " :[]-1%*.\"\\".charAt(random.nextInt(11)));
            String cut = frame.substring(0, 1 + random.nextInt(frame.length()));
            assertThat(cut).endsWith(Parsed.record(cut).get(Field.MESSAGE).toString());
        }
    }

    @Test
    void otherCharsetsBecomeUtf8AndRawStaysAsReceived() {
        Charset shiftJis = Charset.forName("Shift_JIS");
        byte[] frame = "<14>Mar 18 08:15:42 h a: 表示".getBytes(shiftJis);
        RecordView record =
                Parsed.record(frame, SOURCE, Parsed.RECEIVED, new FrameParser.Settings(true, shiftJis, false));
        assertThat(record.get(Field.MESSAGE)).hasToString("表示");
        assertThat(record.get(Field.RAW).length()).isEqualTo(frame.length);
        assertThat(record.isUndecodable()).isFalse();
    }

    @Test
    void unescapeRestoresOnlyTabsAndLineFeeds() {
        byte[] frame = "<14>a#012#011b#015#01".getBytes(UTF_8);
        RecordView record = Parsed.record(frame, SOURCE, Parsed.RECEIVED, new FrameParser.Settings(true, UTF_8, true));
        assertThat(record.get(Field.MESSAGE)).hasToString("a\n\tb#015#01");
    }
}
