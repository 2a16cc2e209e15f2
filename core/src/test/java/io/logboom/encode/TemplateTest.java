package io.logboom.encode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logboom.Parsed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemplateTest {
    private static final String FRAME = "<14>Mar 18 08:15:42 web1 app: one\ntwo";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {timestamp} {host} {app}: {message} | 2024-03-18T08:15:42.000000Z web1 app: one#012two
            {input}/{date}/{hour} {procid}      | in/2024-03-18/09 -
            {"host":"{host}"}                   | {"host":"web1"}
            {{host}} is {host}                  | {host} is web1
            {raw}                               | <14>Mar 18 08:15:42 web1 app: one#012two
            """)
    void writesOneLine(String template, String expected) {
        Encoder encoder = new Format.Templated(Template.parse(template)).lineEncoder("in", true);
        assertThat(Parsed.encode(encoder, Parsed.record(FRAME))).isEqualTo(expected + "\n");
    }

    @Test
    void keepsInnerLineFeedsOnRequestAndNeverDoublesTheLast() {
        assertThat(Parsed.encode(Format.RAW.lineEncoder("in", false), Parsed.record(FRAME + "\n")))
                .isEqualTo(FRAME + "\n");
    }

    @Test
    void refusesANameThatIsNeverClosed() {
        assertThatThrownBy(() -> Template.parse("logs/{host/x")).hasMessageContaining("{host}");
    }
}
