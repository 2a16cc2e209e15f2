package io.logboom.testbed;

import java.util.List;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads what logboom wrote, as strictly as a consumer might: a repeated key or trailing text is an error. */
public final class Json {
    public static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private Json() {}

    public static JsonNode parse(String text) {
        return MAPPER.readTree(text);
    }

    public static List<JsonNode> parseAll(List<String> lines) {
        return lines.stream().map(Json::parse).toList();
    }

    /** One field of each line, as text; "" where it is absent. */
    public static List<String> field(List<String> lines, String name) {
        return lines.stream().map(line -> parse(line).path(name).asString("")).toList();
    }
}
