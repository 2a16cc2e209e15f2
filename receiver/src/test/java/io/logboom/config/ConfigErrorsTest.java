package io.logboom.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logboom.cli.Previews;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigErrorsTest {
    @Test
    void reportsEveryErrorInOnePassWithLineKeyAndMend() {
        assertThatThrownBy(() -> Previews.config("""
                        memory: lots
                        inputs:
                          a:
                            listen: tcp://127.0.0.1:70000
                            max_recrod: 1KiB
                            timezone: Europe/Berln
                        outputs:
                          b:
                            file: x.log
                            from: [aa]
                            mode: "0940"
                        """)).hasMessage("""
                        config:1: memory: "lots" is not a size, such as 256KiB or 1 MB
                        config:4: inputs.a.listen: "127.0.0.1:70000" does not end in a port up to 65535. Write it like 0.0.0.0:5514
                        config:5: inputs.a.max_recrod: unknown key. Did you mean "max_record"?
                        config:6: inputs.a.timezone: "Europe/Berln" is not a time zone. Use a name such as Europe/Berlin, or an offset such as +01:00
                        config:10: outputs.b.from[0]: there is no input "aa". Did you mean "a"?
                        config:11: outputs.b.mode: "0940" is not an octal mode that lets the owner write. Use one such as "0640\"""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            charset: UTF-16               |                    | not ASCII-compatible
            max_record: 100MiB            |                    | raise memory to 400MiB
            listen: tcp://[::]:1          |                    | already set on line 3
            timezone: {10.0.0.0/33: UTC}  |                    | is not a network
            unescape:                     |                    | has no value
            charset: ${env:NO_SUCH_NAME}  |                    | NO_SUCH_NAME is not set
                                          | format: {message}  | put it in quotes
                                          | format: jsno       | Use json, raw
                                          | rotate: {compress: gzip} | does not say when
                                          | retain: 30d        | needs keys with values
            """)
    void namesTheCause(String input, String output, String message) {
        assertThatThrownBy(() -> Previews.config(Objects.toString(input, ""), Objects.toString(output, "")))
                .hasMessageContaining(message);
    }

    private static Config twoFiles(String one, String other) {
        return Previews.config("inputs: {a: {listen: 'tcp://[::]:1'}}\noutputs: {x: {file: '%s'}, y: {file: '%s'}}"
                .formatted(one, other));
    }

    @ParameterizedTest
    @CsvSource({
        "a.log, ./a.log",
        "l/{host}.log, l/errors.log",
        "l/{host}/x, l/{app}/{procid}",
        "l/{date}, l/2027-01-04",
        "-, -",
        "a.log, data/x",
        "a.log, {host}/x"
    })
    void refusesPathsThatCanCollide(String one, String other) {
        assertThatThrownBy(() -> twoFiles(one, other)).hasMessageContaining("Give each a folder of its own");
    }

    @ParameterizedTest
    @CsvSource({
        "l/{host}.log, l/{host}.json",
        "l/{host}/x, l/x",
        "l/{date}.log, l/errors.log",
        "a-{host}, b-{host}",
        "{host}.log, -"
    })
    void acceptsPathsThatCannot(String one, String other) {
        assertThat(twoFiles(one, other).outputs()).containsKeys("x", "y");
    }

    @Test
    void aSecretIsNeverPartOfAnError(@TempDir Path folder) throws IOException {
        Path secret = Files.writeString(folder.resolve("secret"), "hunter2-hunter2\r\n");
        assertThatThrownBy(() -> Previews.config("charset: ${file:" + secret + "}", ""))
                .hasMessageContaining("${file:")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void readsAFileAsEditorsSaveIt() {
        Config config = Previews.config("\uFEFF" + """
                # note

                memory: 2 mb # small
                inputs:
                  a: &in
                    listen: TCP://localhost:1
                    parse: None
                    timezone: europe/berlin
                outputs:
                  b: {file: b, format: RAW, mode: 0600}
                """.replace("\n", "\r\n"));
        assertThat(config.memory().bytes()).isEqualTo(2_000_000);
        assertThat(Previews.text(config, "b", "x\n".getBytes(UTF_8), 1)).isEqualTo("x\n");
    }

    @Test
    void theNarrowestNetworkChoosesTheZone() {
        String zones = "timezone: {default: Asia/Tokyo, 127.0.0.0/8: '+01:00', 127.0.0.1/32: '+02:00', '::/0': UTC}";
        assertThat(Previews.records(zones, "<14>Mar 18 2024 08:00:00 h a: x")
                        .getFirst()
                        .get("timestamp")
                        .asString())
                .isEqualTo("2024-03-18T06:00:00.000000Z");
    }
}
