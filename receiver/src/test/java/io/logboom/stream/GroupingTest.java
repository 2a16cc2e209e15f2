package io.logboom.stream;

import static io.logboom.stream.Rig.header;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.logboom.config.InputConfig;
import io.logboom.stream.Rig.Sent;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroupingTest {
    private static final String START = "multiline: {start: '^S'}\n";

    private static List<String> model(String mode, List<String> lines, int maxLines) {
        List<String> records = new ArrayList<>();
        List<String> group = new ArrayList<>();
        for (String line : lines) {
            boolean matches = line.startsWith("S");
            if (mode.equals("start") ? matches : mode.equals("grouping") && !matches) {
                send(group, records, "");
            }
            group.add(line);
            if (mode.equals("end") ? matches : mode.equals("grouping") && !matches) {
                send(group, records, "");
            } else if (group.size() == maxLines) {
                send(group, records, mode.equals("end") ? "unfinished:" : "");
            }
        }
        send(group, records, mode.equals("end") ? "unfinished:" : "");
        return records;
    }

    private static void send(List<String> group, List<String> records, String failure) {
        if (!group.isEmpty()) {
            records.add(failure + String.join("\n", group));
        }
        group.clear();
    }

    @ParameterizedTest
    @ValueSource(strings = {"start", "end", "grouping"})
    void interleavedHostsGetTheModelsGroups(String mode) {
        InputConfig input = Rig.input("multiline: {%s: '^S', max_lines: 4}".formatted(mode));
        Random random = new Random(mode.hashCode());
        for (int round = 0; round < 200; round++) {
            Map<String, List<String>> lines = new TreeMap<>();
            StringBuilder wire = new StringBuilder();
            String host = "";
            for (int i = 0; i < 60; i++) {
                if (i == 0 || random.nextInt(4) > 0) {
                    host = "host" + random.nextInt(3);
                    wire.append(header(host));
                }
                String line = (random.nextBoolean() ? "S " : "é ") + host + " " + i;
                lines.computeIfAbsent(host, _ -> new ArrayList<>()).add(line);
                wire.append(line).append(random.nextBoolean() ? "\n" : "\r\n");
            }
            List<String> texts = new Rig(input)
                    .read(wire.toString().getBytes(UTF_8), () -> 1 + random.nextInt(90))
                    .close()
                    .texts();
            lines.forEach((name, own) -> assertThat(texts.stream().filter(text -> text.contains(name)))
                    .containsExactlyElementsOf(model(mode, own, 4)));
        }
    }

    @Test
    void aRecordHasItsFirstLinesHeaderAndLaterOnesAreLeftOutOfRaw() {
        String first = "<11>1 2026-03-03T10:00:00Z web app 7 - - S one";
        Rig rig = new Rig(START)
                .read(first + "\n" + header("web") + "\n" + header("web") + "two\n" + header("web") + "\n")
                .close();
        assertThat(rig.sent)
                .containsExactly(
                        new Sent("web", "S one\n\ntwo", "-", first + "\n\ntwo", "2026-03-03T10:00:00.000000Z"));
    }

    @Test
    void processesAndAppsOfOneHostAreKeptApart() {
        String wire =
                "<14>1 - h a 1 - - S1\n<14>1 - h a 2 - - S2\n<14>1 - h b 1 - - S3\n<14>1 - h a 1 - - x\n<14>1 - h a 2 - - y\n";
        assertThat(new Rig(START).read(wire).close().texts()).containsExactly("S1\nx", "S2\ny", "S3");
    }

    @Test
    void linesAreDecodedWhateverTheirHeadersHold() {
        String header = "<14>1 - h a 1 - [x@1 k=\"表示\"] ";
        byte[] wire = (header + "S 日本\n" + header + "#011語\n").getBytes(Charset.forName("Shift_JIS"));
        assertThat(new Rig(START + "charset: Shift_JIS\nunescape: true")
                        .read(wire, () -> 5)
                        .close()
                        .texts())
                .containsExactly("S 日本\n\t語");
    }

    @Test
    void aGroupIsSentMaxAgeAfterItsLastLine() {
        Rig rig =
                new Rig(START).read(header("a") + "S1\n" + header("b") + "S2\n").pass(1500);
        assertThat(rig.read(header("a") + "x\n").pass(500).texts()).containsExactly("S2");
        assertThat(rig.pass(1500).texts()).containsExactly("S2", "S1\nx");
        assertThat(rig.stream.heldBytes()).isZero();
        assertThat(new Rig("multiline: {end: ';'}").read("a\n").pass(2000).texts())
                .containsExactly("unfinished:a");
    }

    @Test
    void heldFramesReachBackToTheOldestOpenGroup() {
        Rig rig = new Rig(START).read(header("a") + "S1\n" + header("b") + "S2\n\n" + header("a") + "x\n");
        assertThat(rig.stream.heldFrames()).isEqualTo(4);
        rig.stream.sendOldestGroup();
        assertThat(rig.texts()).containsExactly("S1\nx");
        assertThat(rig.stream.heldFrames()).isEqualTo(3);
        assertThat(rig.read(header("b") + "S3\n").stream.heldFrames()).isEqualTo(1);
        assertThat(rig.close().stream.heldFrames()).isZero();
    }

    @Test
    void aChangedInputSendsItsGroupsAndKeepsItsFraming() {
        Rig rig = new Rig(START).read("S1\nx\ny");
        rig.stream.adopt(
                new Workspace(Rig.input("framing: octet\nmultiline: {end: z, joiner: +}")
                        .decoding()),
                Rig.SENDER);
        assertThat(rig.read("y\nz\n").texts()).containsExactly("S1\nx", "yy+z");
    }

    @Test
    void theLargestGroupIsLetGoFirst() {
        Rig rig = new Rig(START).read(header("a") + "S1\n" + header("b") + "S" + "x".repeat(5000) + "\n");
        assertThat(rig.stream.heldBytes()).isGreaterThan(5000);
        rig.stream.letGo();
        assertThat(rig.sent).extracting(Sent::host, Sent::failure).containsExactly(tuple("b", "unfinished"));
        assertThat(rig.stream.heldBytes()).isLessThan(1000);
    }

    @Test
    void aLongGroupIsCutAtLineBordersAndEveryPieceHasItsHeader() {
        Rig rig = new Rig("multiline: {start: '^S', max_size: 16}")
                .read(header("a") + "S234567\n12345678\nabc\n" + "€".repeat(7) + "\nz\n" + header("a") + "S\n")
                .close();
        assertThat(rig.texts())
                .containsExactly("too_long:S234567\n12345678", "too_long:abc", "too_long:€€€€€", "too_long:€€\nz", "S");
        assertThat(rig.sent).extracting(Sent::host).containsOnly("a");
    }

    @Test
    void aLineBeyondMaxRecordStaysInItsGroup() {
        Rig rig = new Rig(START + "parse: none\nmax_record: 16")
                .read("S1\n" + "x".repeat(16) + "S2345\ny\nS3\n")
                .close();
        assertThat(rig.texts()).containsExactly("too_long:S1", "too_long:" + "x".repeat(16), "too_long:S2345\ny", "S3");
    }

    @Test
    void noSizeCutOfAGroupFallsInsideAMasksMatch() {
        InputConfig input = Rig.input(
                "parse: none\nmultiline: {start: '^S', max_size: 64}\nmask: [{matches: 'BEGIN[^!]*!', with: '*'}]");
        Random random = new Random(4);
        for (int round = 0; round < 100; round++) {
            StringBuilder wire = new StringBuilder("S");
            for (int i = 0; i < 60; i++) {
                wire.append("x".repeat(1 + random.nextInt(70)))
                        .append(random.nextBoolean() ? "\n" : "BEGIN secret\nsecret\nsecret!");
            }
            Rig rig = new Rig(input)
                    .read(wire.toString().getBytes(UTF_8), () -> 1 + random.nextInt(300))
                    .close();
            assertThat(rig.sent).noneMatch(record -> record.raw().contains("secret"));
            assertThat(String.join("", rig.texts()).replaceAll("too_long:|\n", ""))
                    .isEqualTo(wire.toString().replaceAll("BEGIN[^!]*!", "*").replace("\n", ""));
        }
    }
}
