package io.logboom.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logboom.cli.Previews;
import io.logboom.packet.PacketRules;
import io.logboom.packing.PacketDestination;
import io.logboom.spool.SpooledTarget;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PacketSettingsTest {
    @Test
    void theKeyAloneGivesTheDefaultsAndOutputsShareTheirQuarter() {
        Config config = Previews.config("""
                inputs:
                  in: {listen: "tcp://127.0.0.1:0"}
                outputs:
                  plain: {file: plain}
                  other: {file: other, packets: {size: 1}}
                  out:
                    file: out
                    packets:
                """);
        SpooledTarget target = (SpooledTarget) config.outputs().get("out").target();
        assertThat(((PacketDestination) target.destination()).rules())
                .isEqualTo(new PacketRules(2000, 30_000_000, false, 900 * 1024, 16 * Values.MIB, 5 * Values.GIB));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            packets: {size: 0}       | format: json | is not a whole number from 1
            packets: {max_bytes: 10} | format: json | Use at least 256B
            packets: {timout: 1s}    | format: json | Did you mean "timeout"?
            packets: true            | format: json | needs keys with values
            packets: {}              | format: raw  | packets hold their records as JSON
            """)
    void checkNamesTheMistake(String packets, String format, String message) {
        assertThatThrownBy(() -> Previews.config("", packets + "\n" + format)).hasMessageContaining(message);
    }
}
