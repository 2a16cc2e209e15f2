package io.logboom.json;

import java.util.List;
import java.util.stream.Stream;

/** The keys that lead from a JSON object to one of its values. */
public record JsonPath(List<String> keys) {
    /** Dots part the keys, and {@code \.} is a dot within one. Throws an IllegalArgumentException for an empty key. */
    public static JsonPath parse(String text) {
        List<String> keys = Stream.of(text.split("(?<!\\\\)\\.", -1))
                .map(key -> key.replace("\\.", "."))
                .toList();
        if (keys.contains("")) {
            throw new IllegalArgumentException(
                    "\"%s\" has an empty key. Write a path such as error.code, and \\. for a dot within a key"
                            .formatted(text));
        }
        return new JsonPath(keys);
    }
}
