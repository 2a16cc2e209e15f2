package io.logboom.config;

import static java.util.Objects.requireNonNull;

import io.logboom.route.Route;
import io.logboom.stream.Decoding;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads which outputs each input feeds. */
final class RouteSettings {
    private final Map<String, Setting> inputs;
    private final Map<String, Set<String>> inputsByOutput = new LinkedHashMap<>();

    RouteSettings(Map<String, Setting> inputs, Map<String, Setting> outputs) {
        this.inputs = inputs;
        outputs.forEach((name, output) -> inputsByOutput.put(name, from(output.get("from"))));
    }

    private Set<String> from(Setting from) {
        if (!from.isPresent()) {
            return inputs.keySet();
        }
        if (from.items().isEmpty()) {
            from.problem("names no input. Name one, or remove the key to take them all");
        }
        Set<String> names = new HashSet<>();
        for (Setting item : from.items()) {
            String name = item.optional(text -> text);
            if (name != null && !inputs.containsKey(name)) {
                item.problem("there is no input \"%s\". %s".formatted(name, Values.suggest(name, inputs.keySet())));
                return inputs.keySet();
            }
            names.add(name);
        }
        return names;
    }

    Route of(String input, Decoding decoding) {
        List<String> outputs = inputsByOutput.entrySet().stream()
                .filter(entry -> entry.getValue().contains(input))
                .map(Map.Entry::getKey)
                .toList();
        if (outputs.isEmpty() && !inputsByOutput.isEmpty()) {
            requireNonNull(inputs.get(input))
                    .problem("no output takes its records, so they would be lost. Add it to an output's from");
        }
        return new Route(outputs);
    }
}
