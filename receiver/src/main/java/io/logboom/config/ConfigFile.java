package io.logboom.config;

import io.logboom.log.Reasons;
import io.logboom.log.SafeText;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** A config's YAML while it is being read, with the problems found so far. */
final class ConfigFile {
    private record Finding(int line, String text) {}

    private final String name;
    private final Path folder;
    private final List<Finding> problems = new ArrayList<>();
    private final List<Finding> notes = new ArrayList<>();

    ConfigFile(String name, Path folder) {
        this.name = name;
        this.folder = folder;
    }

    Setting parse(InputStream yaml) throws ConfigException {
        LoadSettings settings =
                LoadSettings.builder().setSchema(new CoreSchema()).build();
        try {
            Node root = new Compose(settings).composeInputStream(yaml).orElse(null);
            return new Setting(this, "", root, 1);
        } catch (MarkedYamlEngineException e) {
            // Not the exception's own message: that quotes the line, which may hold a password.
            int line = e.getProblemMark().map(Mark::getLine).orElse(0) + 1;
            String begun = e.getContextMark()
                    .map(mark -> " (%s from line %d)".formatted(e.getContext(), mark.getLine() + 1))
                    .orElse("");
            problem(
                    line,
                    "not valid YAML: %s%s. Indent with spaces, and put a value that holds { } [ ] : # or \\ in single quotes"
                            .formatted(e.getProblem(), begun));
        } catch (YamlEngineException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            problem(
                    1,
                    cause instanceof java.nio.charset.CharacterCodingException
                            ? "the file is not UTF-8 text. Save it as UTF-8"
                            : "cannot be read as YAML: " + Reasons.of(cause));
        }
        throw new ConfigException(lines(problems));
    }

    /** Where relative paths start. */
    Path folder() {
        return folder;
    }

    void problem(int line, String text) {
        problems.add(new Finding(line, text));
    }

    void note(int line, String text) {
        notes.add(new Finding(line, text));
    }

    /** Throws if there were problems; else returns the notes. */
    List<String> finish() throws ConfigException {
        if (!problems.isEmpty()) {
            throw new ConfigException(lines(problems));
        }
        return lines(notes);
    }

    private List<String> lines(List<Finding> findings) {
        return findings.stream()
                .distinct()
                .sorted(Comparator.comparingInt(Finding::line))
                .map(finding -> SafeText.of(name + ":" + finding.line + ": " + finding.text))
                .toList();
    }
}
