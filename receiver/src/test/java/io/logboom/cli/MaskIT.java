package io.logboom.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.testbed.Child;
import io.logboom.testbed.Disk;
import io.logboom.testbed.Json;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MaskIT {
    /** No part of it occurs by chance. */
    private static final String SECRET = "password=QZQZQZQZ";

    private static final String HEADER = "<14>1 2026-03-03T10:00:00Z h app - - ";

    @TempDir
    Path folder;

    @Test
    void maskedTextIsInNoOutputSpoolDeadLetterTailOrLogLine() throws IOException {
        Files.createDirectories(folder.resolve("refusing/h"));
        String config = """
                inputs:
                  in:
                    listen: tcp://127.0.0.1:0
                    max_record: 200
                    mask: [{matches: 'password=\\S+', with: 'password=***'}]
                    steps:
                      - json_extract: {extract_fields: [note]}
                      - set: {copy: "{raw}"}
                      - validate: {message: {not: {matches: ^bad}}}
                outputs:
                  json: {file: out/all.jsonl}
                  raw: {file: out/raw.log, format: raw}
                  named: {file: "out/by/{note}", format: "{structured_data} {message} {copy}"}
                  packets: {file: out/packets.jsonl, key: "{message}", packets: {}}
                  refusing: {file: "refusing/{host}"}
                  away: {kafka: {bootstrap: "127.0.0.1:%d", topic: "t-{note}"}, key: "{raw}"}
                """.formatted(Ports.free());
        String wire = String.join(
                        "\n",
                        HEADER + "- in the message @",
                        HEADER + "[a note=\"@\" password=\"QZQZ\"] in structured data",
                        HEADER + "- {\"note\":\"@ in JSON\"}",
                        HEADER + "[a note=\"@\"] bad @",
                        HEADER + "[a note=\"@\"] not UTF-8 \u00ff @",
                        HEADER + "- too long " + "@ ".repeat(40),
                        "no header @",
                        "150 <14>cut short @ last")
                .replace("@", SECRET);

        try (Logboom logboom = Logboom.start(folder, config);
                Child tail = new Child(folder, Logboom.commandLine("tail", "--config", Logboom.CONFIG), Map.of())) {
            tail.await("the tail's start", () -> {
                Ports.send(logboom.port("in"), "<14>anyone there?\n");
                return tail.out().contains("anyone there?");
            });
            Ports.send(logboom.port("in"), wire.getBytes(ISO_8859_1));
            tail.await("the last record", () -> tail.out().contains("cut short password=*** last"));
            String status = logboom.ask("status", "--json").out();
            assertThat(logboom.stop()).isZero();

            assertThat(Json.field(logboom.lines("out/all.jsonl"), "failure")).contains("too_long", "unfinished");
            assertThat(Disk.textBelow(folder.resolve("data/dead-letter"))).contains("invalid: ", "refused: ");
            for (String place : List.of("out", "data/dead-letter", "data/spool/away")) {
                assertThat(Disk.textBelow(folder.resolve(place))).as(place).contains("password=***");
            }
            String all = Disk.textBelow(folder) + tail.out() + logboom.log() + status;
            assertThat(all).doesNotContain("QZQZ", "=QZ", "ZQZ ");
            assertThat(Pattern.compile("raw_base64\":\"([^\"]+)").matcher(all).results())
                    .map(found -> new String(Base64.getDecoder().decode(found.group(1)), ISO_8859_1))
                    .isNotEmpty()
                    .allMatch(raw -> raw.contains("password=***") && !raw.contains("QZ"));
        }
    }
}
