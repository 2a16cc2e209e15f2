package io.logboom.bench.race;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Where one receiver runs. It delivers to {@link #out}, or to the topic {@link #topic}. */
record Venue(Path folder, int port, Map<String, String> placeholders) {
    Path out() {
        return folder.resolve("out");
    }

    String topic() {
        return "race-" + port;
    }

    /** Fills in a config's {@code @NAME@}s. Those in {@code own} may hold the venue's. */
    String fill(String config, Map<String, String> own) {
        Map<String, String> all = new LinkedHashMap<>(own);
        all.putAll(placeholders);
        all.put("PORT", String.valueOf(port));
        all.put("OUT", out().toString());
        all.put("TOPIC", topic());
        String filled = config;
        for (Map.Entry<String, String> placeholder : all.entrySet()) {
            filled = filled.replace("@" + placeholder.getKey() + "@", placeholder.getValue());
        }
        return filled;
    }
}
