package io.logboom.config;

import io.logboom.log.Reasons;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * A place in the config, which may be empty. Reading a bad value records a problem and gives the fallback, so that one
 * pass finds them all. A key that no reader asked for is reported as unknown.
 */
final class Setting {
    private static final int MAX_DEPTH = 50;

    private final ConfigFile file;
    private final String path;
    private final @Nullable Node node;
    private final int line;
    private final Set<String> asked = new LinkedHashSet<>();
    private int depth;
    private @Nullable Map<String, Setting> children;
    private @Nullable List<Setting> items;

    Setting(ConfigFile file, String path, @Nullable Node node, int line) {
        this.file = file;
        this.path = path;
        this.node = node;
        this.line = line;
    }

    /** Whether its key is there, with or without a value. */
    boolean isPresent() {
        return node != null;
    }

    boolean isMapping() {
        return node instanceof MappingNode;
    }

    boolean isList() {
        return node instanceof SequenceNode;
    }

    /** Whether YAML reads it as a number or a boolean. The text is the same either way. */
    boolean isNumberOrBoolean() {
        return node != null && List.of(Tag.INT, Tag.FLOAT, Tag.BOOL).contains(node.getTag());
    }

    private boolean isEmpty() {
        return node == null
                || (node instanceof ScalarNode scalar
                        && scalar.isPlain()
                        && scalar.getValue().isEmpty());
    }

    Setting get(String key) {
        asked.add(key);
        Setting child = children().get(key);
        return child == null ? child(key, null, line) : child;
    }

    /** The keys of a mapping whose keys are the user's to choose, in the file's order. */
    Map<String, Setting> entries() {
        asked.addAll(children().keySet());
        return children();
    }

    /** The items of a list. A single value counts as a list of one. */
    List<Setting> items() {
        if (!(node instanceof SequenceNode sequence)) {
            return isEmpty() ? List.of() : List.of(this);
        }
        if (items == null) {
            items = new ArrayList<>();
            for (Node item : sequence.getValue()) {
                items.add(nested(path + "[" + items.size() + "]", item, lineOf(item)));
            }
        }
        return items;
    }

    private Map<String, Setting> children() {
        if (children == null) {
            children = new LinkedHashMap<>();
            if (node instanceof MappingNode mapping) {
                for (NodeTuple entry : mapping.getValue()) {
                    String key = entry.getKeyNode() instanceof ScalarNode scalar ? scalar.getValue() : "?";
                    Setting child = child(key, entry.getValueNode(), lineOf(entry.getKeyNode()));
                    Setting earlier = children.putIfAbsent(key, child);
                    if (earlier != null) {
                        child.problem("is already set on line " + earlier.line + ". Keep one of the two");
                    }
                }
            } else if (!isEmpty()) {
                problem("needs keys with values here, such as {key: value}");
            }
        }
        return children;
    }

    private Setting child(String key, @Nullable Node value, int keyLine) {
        return nested(path.isEmpty() ? key : path + "." + key, value, keyLine);
    }

    private Setting nested(String childPath, @Nullable Node value, int childLine) {
        boolean endless = depth == MAX_DEPTH || (value != null && value.isRecursive());
        if (endless) {
            problem("nests too deeply, or holds an alias of itself");
        }
        Setting child = new Setting(file, childPath, endless ? null : value, childLine);
        child.depth = depth + 1;
        return child;
    }

    private int lineOf(Node of) {
        return of.getStartMark().map(mark -> mark.getLine() + 1).orElse(line);
    }

    /** Null if it is absent or bad. {@code parse} refuses a text with an IllegalArgumentException that gives the mend. */
    <T> @Nullable T optional(Function<String, T> parse) {
        if (node == null) {
            return null;
        }
        if (!(node instanceof ScalarNode scalar) || isEmpty()) {
            problem(
                    isEmpty()
                            ? "has no value. Give it one, or remove the key"
                            : "needs a single value. If it starts with { or [, put it in quotes");
            return null;
        }
        Secrets secrets = new Secrets(file.folder());
        try {
            return parse.apply(secrets.resolve(scalar.getValue()));
        } catch (IllegalArgumentException e) {
            problem(secrets.hideIn(Reasons.of(e)));
            return null;
        }
    }

    <T> @Nullable T required(String example, Function<String, T> parse) {
        if (node == null) {
            problem("is missing. Add it, for example: " + example);
        }
        return optional(parse);
    }

    <T> T value(T fallback, Function<String, T> parse) {
        return Objects.requireNonNullElse(optional(parse), fallback);
    }

    String text(String fallback) {
        return value(fallback, text -> text);
    }

    boolean flag(boolean fallback) {
        return value(fallback, Values::flag);
    }

    int integer(int fallback, int min, int max) {
        return value(fallback, text -> Values.integer(text, min, max));
    }

    long size(long fallback, long min, long max) {
        return value(fallback, text -> Values.size(text, min, max));
    }

    Duration duration(Duration fallback) {
        return value(fallback, Values::duration);
    }

    /** One of the map's keys, in any letter case. */
    <T> T choice(T fallback, Map<String, T> choices) {
        return value(fallback, text -> Values.choice(text, choices));
    }

    /** A path from the config file's folder. */
    Path resolve(String relative) {
        return file.folder().resolve(relative).normalize();
    }

    /** Says what is wrong, and then how to mend it. */
    void problem(String text) {
        file.problem(line, labelled(text));
    }

    /** Says what is legal, but worth knowing. */
    void note(String text) {
        file.note(line, labelled(text));
    }

    private String labelled(String text) {
        return path.isEmpty() ? text : path + ": " + text;
    }

    /** Equal for settings that say the same, wherever they stand in the file. It may hold secrets. */
    String fingerprint() {
        if (isMapping()) {
            Map<String, String> sorted = new TreeMap<>();
            children().forEach((key, child) -> sorted.put(key, child.fingerprint()));
            return sorted.toString();
        }
        if (isList()) {
            return items().stream().map(Setting::fingerprint).toList().toString();
        }
        String text = isEmpty() ? "" : text("");
        return isPresent() ? text.length() + ":" + text : "";
    }

    /** Call on the root, once all readers are done. */
    void reportUnknownKeys() {
        if (children != null && !asked.isEmpty()) {
            children.forEach((key, child) -> {
                if (asked.contains(key)) {
                    child.reportUnknownKeys();
                } else {
                    child.problem("unknown key. " + Values.suggest(key, asked));
                }
            });
        }
        if (items != null) {
            items.forEach(Setting::reportUnknownKeys);
        }
    }
}
