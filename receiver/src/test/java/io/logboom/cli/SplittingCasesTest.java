package io.logboom.cli;

import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class SplittingCasesTest {
    static Stream<Named<JsonNode>> cases() {
        return Cases.of("source-cases.jsonl", "heka", "defragment", "splunk", "preset");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void passesInReadsOfAnySize(JsonNode testCase) {
        Cases.assertPreviewPasses(testCase);
    }
}
