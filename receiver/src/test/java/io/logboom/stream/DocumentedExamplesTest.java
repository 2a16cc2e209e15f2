package io.logboom.stream;

import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.cli.Cases;
import io.logboom.cli.Previews;
import io.logboom.testbed.Checkout;
import io.logboom.testbed.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An example is three blocks in a row: an input's settings, what is sent, and fields of the records. */
class DocumentedExamplesTest {
    private static final Pattern EXAMPLE =
            Pattern.compile("```yaml\n([^`]*)```\\s*```text\n([^`]*)```\\s*```json\n([^`]*)```");

    @ParameterizedTest
    @ValueSource(strings = {"multiline.md", "migrating.md"})
    void everyExampleGivesTheRecordsShown(String name) throws IOException {
        String page = Files.readString(Checkout.root().resolve("docs").resolve(name));
        List<MatchResult> examples = EXAMPLE.matcher(page).results().toList();
        assertThat(examples).isNotEmpty().hasSize(page.split("```json", -1).length - 1);
        for (MatchResult example : examples) {
            String expected =
                    "{\"expect\": [" + String.join(",", example.group(3).lines().toList()) + "]}";
            Cases.assertMatches(
                    Json.parse(expected), Previews.records(example.group(1), example.group(2)), example.group(1));
        }
    }
}
