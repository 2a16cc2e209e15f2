package io.logboom.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.condition.Condition;
import io.logboom.encode.Template;
import io.logboom.json.JsonPath;
import io.logboom.json.JsonScalars;
import io.logboom.log.SafeText;
import io.logboom.pattern.BytePattern;
import io.logboom.record.Field;
import io.logboom.step.Columns;
import io.logboom.step.Edits;
import io.logboom.step.JsonExtract;
import io.logboom.step.Regex;
import io.logboom.step.Sequence;
import io.logboom.step.Step;
import io.logboom.step.Subnet;
import io.logboom.step.Timestamp;
import io.logboom.step.Validate;
import io.logboom.time.TimeFormat;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** Reads one input's steps, in order. A step with a problem may be left out, since the config is then refused. */
final class StepSettings {
    private final Map<String, Function<Setting, List<Supplier<Step>>>> kinds = Map.ofEntries(
            Map.entry("json_extract", this::jsonExtract),
            Map.entry("columns", this::columns),
            Map.entry("regex", this::regex),
            Map.entry("validate", this::validate),
            Map.entry("timestamp", this::timestamp),
            Map.entry("subnet", this::subnet),
            Map.entry("id", this::id),
            Map.entry("set", this::set),
            Map.entry("rename", this::rename),
            Map.entry("remove", this::remove),
            Map.entry("drop", this::drop));

    private final String input;
    private final KnownFields fields;
    private final ConditionSettings conditions;

    /** {@code fields} learns what the steps set. */
    StepSettings(String input, KnownFields fields) {
        this.input = input;
        this.fields = fields;
        this.conditions = new ConditionSettings(fields);
    }

    List<Supplier<Step>> read(Setting steps) {
        List<Supplier<Step>> all = new ArrayList<>();
        steps.items().forEach(item -> all.addAll(step(item)));
        return List.copyOf(all);
    }

    private List<Supplier<Step>> step(Setting item) {
        List<String> names = !item.isMapping()
                ? List.of()
                : item.entries().keySet().stream()
                        .filter(key -> !key.equals("when"))
                        .toList();
        if (names.size() != 1) {
            item.problem(
                    names.isEmpty()
                            ? "needs a step with its settings, such as \"- set: {site: berlin}\""
                            : "holds %s. Give each step a dash of its own, and indent its settings under its name"
                                    .formatted(String.join(" and ", names)));
            return List.of();
        }
        String name = names.getFirst();
        Setting body = item.get(name);
        Function<Setting, List<Supplier<Step>>> kind = kinds.get(name);
        if (kind == null) {
            body.problem("unknown step. " + Values.suggest(name, kinds.keySet()));
            return List.of();
        }
        if (!item.get("when").isPresent()) {
            return kind.apply(body);
        }
        Condition when = conditions.read(item.get("when"));
        if (name.equals("drop") && !body.isList() && dropsAll(body)) {
            return dropping(when);
        }
        List<Supplier<Step>> parts = kind.apply(body);
        return List.of(() -> Sequence.of(parts).onlyWhen(when.predicate()));
    }

    private static boolean dropsAll(Setting drop) {
        return drop.isMapping()
                ? drop.entries().isEmpty()
                : drop.items().isEmpty() || drop.text("").equals("true");
    }

    private Field sourceOrMessage(Setting step) {
        return fields.read(step.get("field"), step.get("field").text("message"));
    }

    private Field source(Setting step, String example) {
        String name = step.get("field").required("field: " + example, text -> text);
        return name == null ? Field.MESSAGE : fields.read(step.get("field"), name);
    }

    private Field into(Setting step, String fallback) {
        return fields.written(step.get("into"), step.get("into").text(fallback));
    }

    private List<Supplier<Step>> jsonExtract(Setting step) {
        Field source = sourceOrMessage(step);
        String prefix = step.get("prefix").text("");
        List<Setting> items = new ArrayList<>(step.get("extract_fields").items());
        items.addAll(step.get("extract_field").items());
        if (items.isEmpty()) {
            step.get("extract_fields").problem("names no path. Add some, for example: [level, error.code]");
        }
        List<JsonPath> paths = new ArrayList<>();
        List<Field> targets = new ArrayList<>();
        for (Setting item : items) {
            JsonPath path = item.optional(JsonPath::parse);
            if (path != null && !paths.contains(path)) {
                Field target = fields.written(item, prefix + path.keys().getLast());
                if (targets.contains(target)) {
                    item.note("sets \"%s\", as an earlier path does. To keep both, use a second step with a prefix"
                            .formatted(target));
                }
                paths.add(path);
                targets.add(target);
            }
        }
        return List.of(() -> new JsonExtract(source, paths, targets));
    }

    private List<Supplier<Step>> columns(Setting step) {
        Field source = sourceOrMessage(step);
        String prefix = step.get("prefix").text("");
        String separator = step.get("separator").text(" ");
        if (separator.isEmpty() || separator.equals("\\t")) {
            step.get("separator")
                    .problem("is no separator. Use one such as \",\", or \"\\t\" in double quotes for a tab");
        }
        if (step.get("names").items().isEmpty()) {
            step.get("names").problem("names no column. Add them all, for example: [time, status, client_ip]");
        }
        List<Field> names = new ArrayList<>();
        for (Setting item : step.get("names").items()) {
            Field name = fields.written(item, prefix + item.text("?"));
            if (names.contains(name)) {
                item.problem("\"%s\" names an earlier column too. Give each its own name".formatted(name));
            }
            names.add(name);
        }
        return List.of(() -> new Columns(source, separator, names));
    }

    private List<Supplier<Step>> regex(Setting step) {
        Field source = sourceOrMessage(step);
        String prefix = step.get("prefix").text("");
        Setting place = step.get("pattern");
        BytePattern pattern = place.required("pattern: 'user (?<user>\\S+)'", BytePattern::compile);
        if (pattern == null) {
            return List.of();
        }
        if (pattern.namedGroups().isEmpty()) {
            place.problem("has no named group, so it sets nothing. Write (?<name>...) around what to keep");
        }
        Map<Integer, Field> targets = new LinkedHashMap<>();
        pattern.namedGroups().forEach((name, group) -> targets.put(group, fields.written(place, prefix + name)));
        return List.of(() -> new Regex(source, pattern, targets));
    }

    private List<Supplier<Step>> validate(Setting step) {
        Condition condition = conditions.read(step);
        return List.of(() -> new Validate(condition, SafeText::of));
    }

    private List<Supplier<Step>> timestamp(Setting step) {
        Field source = source(step, "time");
        TimeFormat format = step.get("format").optional(TimeFormat::compile);
        return List.of(() -> new Timestamp(source, format));
    }

    private List<Supplier<Step>> subnet(Setting step) {
        Field source = source(step, "client_ip");
        int ipv4 = step.get("ipv4").integer(24, 0, 32);
        int ipv6 = step.get("ipv6").integer(64, 0, 128);
        Field target = into(step, "subnet_id");
        return List.of(() -> new Subnet(source, ipv4, ipv6, target));
    }

    private List<Supplier<Step>> id(Setting step) {
        Field target = into(step, "id");
        return List.of(() -> Edits.id(target));
    }

    private List<Supplier<Step>> set(Setting step) {
        return each(step, "{site: berlin}", (name, value) -> {
            Template template = value.value(Template.parse(""), Template::parse);
            fields.read(value, template);
            Field target = fields.written(value, name);
            byte[] text = template.toString().getBytes(UTF_8);
            boolean json = value.isNumberOrBoolean()
                    && (JsonScalars.isNumber(text, 0, text.length) || JsonScalars.isLiteral(text, 0, text.length));
            return json ? () -> Edits.setJson(target, template.toString()) : () -> Edits.set(target, template, input);
        });
    }

    private List<Supplier<Step>> rename(Setting step) {
        return each(step, "{client_ip: src_ip}", (name, value) -> {
            Field from = fields.removed(value, name);
            Field to = fields.written(value, value.text("?"));
            if (from.equals(to)) {
                value.problem("is the name that it has. Give it a new one");
            }
            return () -> Edits.rename(from, to);
        });
    }

    private static List<Supplier<Step>> each(
            Setting step, String example, BiFunction<String, Setting, Supplier<Step>> reader) {
        if (!step.isMapping() || step.entries().isEmpty()) {
            step.problem("needs fields with values, such as " + example);
            return List.of();
        }
        List<Supplier<Step>> parts = new ArrayList<>();
        step.entries().forEach((name, value) -> parts.add(reader.apply(name, value)));
        return parts;
    }

    private List<Supplier<Step>> remove(Setting step) {
        if (step.items().isEmpty()) {
            step.problem("names no field. Add some, for example: [procid, msgid]");
        }
        return step.items().stream()
                .map(item -> fields.removed(item, item.text("message")))
                .<Supplier<Step>>map(field -> () -> Edits.remove(field))
                .toList();
    }

    private List<Supplier<Step>> drop(Setting step) {
        return dropping(conditions.read(step));
    }

    private static List<Supplier<Step>> dropping(Condition condition) {
        return List.of(() -> condition.predicate().negate()::test);
    }
}
