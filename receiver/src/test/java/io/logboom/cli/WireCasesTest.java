package io.logboom.cli;

import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class WireCasesTest {
    static Stream<Named<JsonNode>> cases() {
        return Cases.of("wire-cases.jsonl");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void passesWholeAndByteByByte(JsonNode testCase) {
        Cases.assertPreviewPasses(testCase);
    }
}
