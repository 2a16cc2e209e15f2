package io.logboom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logboom.config.Config;
import io.logboom.route.Route;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RoutingTest {
    private static final byte[] WIRE =
            "<11>err\n<14>info\n<34>auth\n<14>bad\n<11>a record that is too long\n".getBytes(UTF_8);

    private static Config config(String input, String outputs) {
        return Previews.config("""
                inputs:
                  in: {listen: "tcp://127.0.0.1:0", max_record: 20, steps: [{validate: {message: {not: bad}}}], %s}
                outputs:
                """.formatted(input) + outputs.indent(2));
    }

    private static List<String> taken(Config config, String output) {
        return Previews.records(config, output, WIRE, 1000).stream()
                .map(record -> record.path("message").asString())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"when: otherwise", "otherwise: true"})
    void everyWhenTakesItsRecordsAndOtherwiseTheRest(String otherwise) {
        Config config = config("", """
                rest: {file: rest, %s}
                all: {file: all}
                urgent: {file: urgent, when: {severity: [crit, err]}}
                auth: {file: auth, when: {facility: auth}}
                """.formatted(otherwise));
        assertThat(taken(config, "all")).containsExactly("err", "info", "auth", "a record that is", " too long");
        assertThat(taken(config, "urgent")).containsExactly("err", "auth", "a record that is", " too long");
        assertThat(taken(config, "auth")).containsExactly("auth");
        assertThat(taken(config, "rest")).containsExactly("info");
        assertThat(taken(config, Route.DEAD_LETTERS)).containsExactly("bad");
        assertThat(config.notes()).isEmpty();
    }

    @Test
    void onFailureAloneTakesEveryFailedRecordAndNothingElse() {
        Config config = config("on_failure: rejects", "all: {file: all}\nrejects: {file: rejects}");
        assertThat(taken(config, "all")).containsExactly("err", "info", "auth");
        assertThat(taken(config, "rejects")).containsExactly("bad", "a record that is", " too long");
        assertThat(taken(config, Route.DEAD_LETTERS)).isEmpty();
    }

    @Test
    void withFromAFailureOutputAlsoTakesWhatItsWhenChooses() {
        Config config = config("on_failure: both", "both: {file: both, from: in, when: {facility: auth}}");
        assertThat(taken(config, "both")).containsExactly("auth", "bad", "a record that is", " too long");
        assertThat(config.notes()).singleElement().asString().contains("no output's when takes are dropped");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            on_failure: reject | rejects: {file: a}                               | Did you mean "rejects"?
            on_failure: a      | a: {file: a}                                     | no output takes its records unless they fail
            on_failure: a      | a: {file: a, when: {app: x}}                     | takes every failed record
            parse: none        | a: {file: a, when: {app: x}, otherwise: true}    | Keep one of the two
            parse: none        | a: {file: a, when: always}                       | needs fields with tests
            parse: none        | a: {file: a, when: {severity: warn}}             | "warn" is not known
            """)
    void checkNamesTheMistake(String input, String outputs, String message) {
        assertThatThrownBy(() -> config(input, outputs)).hasMessageContaining(message);
    }
}
