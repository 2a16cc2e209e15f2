package io.logboom.config;

import io.logboom.encode.Format;
import io.logboom.encode.Template;
import io.logboom.output.Target;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads what each output writes, and hands the rest to the reader of its kind. */
final class OutputSettings {
    private final FileSettings files;

    OutputSettings(Path dataDir) {
        files = new FileSettings(dataDir);
    }

    /** Null if it has a problem. */
    @Nullable
    Target read(String name, Setting output, List<InputConfig> feeding) {
        Format format = output.get("format").value(Format.JSON, OutputSettings::format);
        return files.read(name, output, format, feeding);
    }

    private static Format format(String text) {
        Template template = Template.parse(text);
        if (!template.isConstant()) {
            return new Format.Templated(template);
        }
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "json" -> Format.JSON;
            case "raw" -> Format.RAW;
            default ->
                throw new IllegalArgumentException(
                        "\"%s\" is no format. Use json, raw, or a template such as \"{timestamp} {host} {message}\""
                                .formatted(text));
        };
    }
}
