package io.logboom.config;

import static java.util.Objects.requireNonNull;

import io.logboom.encode.Template;
import io.logboom.route.Branch;
import io.logboom.route.Route;
import io.logboom.step.Step;
import io.logboom.stream.Decoding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Reads what happens to each input's records, and which outputs take them. */
final class RouteSettings {
    private final Map<String, Setting> inputs;
    private final Map<String, Setting> outputs;
    private final Map<String, List<Supplier<Step>>> stepsByInput = new HashMap<>();
    private final Map<String, KnownFields> fieldsByInput = new HashMap<>();
    private final Map<String, String> failureOutputByInput = new HashMap<>();
    private final Map<String, List<Branch>> branchesByInput = new HashMap<>();

    RouteSettings(Map<String, Setting> inputs, Map<String, Setting> outputs) {
        this.inputs = inputs;
        this.outputs = outputs;
        inputs.forEach(this::readInput);
        outputs.forEach(this::readOutput);
    }

    private void readInput(String name, Setting input) {
        KnownFields fields = new KnownFields();
        fieldsByInput.put(name, fields);
        stepsByInput.put(name, new StepSettings(name, fields).read(input.get("steps")));
        branchesByInput.put(name, new ArrayList<>());
        String onFailure = input.get("on_failure").optional(text -> oneOf(outputs, "output", text));
        if (onFailure != null) {
            failureOutputByInput.put(name, onFailure);
        }
    }

    private static String oneOf(Map<String, Setting> known, String kind, String name) {
        if (!known.containsKey(name)) {
            throw new IllegalArgumentException(
                    "there is no %s \"%s\". %s".formatted(kind, name, Values.suggest(name, known.keySet())));
        }
        return name;
    }

    private void readOutput(String name, Setting output) {
        boolean onlyFailures =
                failureOutputByInput.containsValue(name) && !output.get("from").isPresent();
        Set<String> from = onlyFailures ? Set.of() : from(output.get("from"));
        KnownFields fields = new KnownFields();
        fieldsByInput.forEach((input, set) -> {
            if (from.contains(input) || name.equals(failureOutputByInput.get(input))) {
                fields.addAll(set);
            }
        });
        Branch branch = branch(name, output, fields);
        if (onlyFailures && !(branch instanceof Branch.Always)) {
            output.problem("takes every failed record, and no other, so it cannot choose. Remove its when or otherwise,"
                    + " or add from to choose among other records");
        }
        from.forEach(input -> requireNonNull(branchesByInput.get(input)).add(branch));
        noteUnsetFields(output, fields);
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
            String name = item.optional(text -> oneOf(inputs, "input", text));
            if (name == null) {
                return inputs.keySet();
            }
            names.add(name);
        }
        return names;
    }

    private static Branch branch(String name, Setting output, KnownFields fields) {
        Setting when = output.get("when");
        boolean otherwise = output.get("otherwise").flag(false);
        if (!when.isPresent()) {
            return otherwise ? new Branch.Otherwise(name) : new Branch.Always(name);
        }
        if (otherwise) {
            when.problem("stands beside otherwise. Keep one of the two");
        }
        boolean word = !when.isMapping() && !when.isList() && !when.items().isEmpty();
        return word && when.text("").equals("otherwise")
                ? new Branch.Otherwise(name)
                : new Branch.When(name, new ConditionSettings(fields).read(when));
    }

    /** The output's own reader reads these templates again; a problem found twice is reported once. */
    private static void noteUnsetFields(Setting output, KnownFields fields) {
        List<Setting> templates = new ArrayList<>(List.of(output.get("file"), output.get("format")));
        boolean kafka = output.get("kafka").isPresent();
        if (kafka) {
            templates.add(output.get("kafka").get("topic"));
        }
        if (kafka || output.get("packets").isPresent()) {
            templates.add(output.get("key"));
        }
        for (Setting place : templates) {
            Template template = place.optional(Template::parse);
            if (template != null) {
                fields.read(place, template);
            }
        }
    }

    Route of(String name, Decoding decoding) {
        Setting input = requireNonNull(inputs.get(name));
        List<Branch> branches = List.copyOf(requireNonNull(branchesByInput.get(name)));
        String onFailure = failureOutputByInput.get(name);
        if (branches.isEmpty() && !outputs.isEmpty()) {
            input.problem("no output takes its records%s, so they would be lost. Add it to an output's from"
                    .formatted(onFailure == null ? "" : " unless they fail"));
        } else if (branches.stream().allMatch(branch -> branch instanceof Branch.When)) {
            input.note("records that no output's when takes are dropped. To keep them, add an output with otherwise");
        }
        return new Route(
                MaskSettings.read(input.get("mask"), decoding),
                requireNonNull(stepsByInput.get(name)),
                branches,
                onFailure);
    }
}
