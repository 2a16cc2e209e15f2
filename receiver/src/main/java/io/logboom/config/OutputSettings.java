package io.logboom.config;

import io.logboom.encode.Format;
import io.logboom.encode.Template;
import io.logboom.output.Target;
import io.logboom.spool.Destination;
import io.logboom.spool.SpoolLimits;
import io.logboom.spool.SpooledTarget;
import io.logboom.spool.Spools;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads what each output writes, and hands the rest to the reader of its kind. */
final class OutputSettings {
    /** Escaping can grow a record sixfold, raw_base64 repeats it, and its header fields come on top. */
    private static final int MAX_GROWTH = 8;

    private final Path dataDir;
    private final FileSettings files;

    OutputSettings(Path dataDir) {
        this.dataDir = dataDir;
        files = new FileSettings(dataDir);
    }

    /** Null if it has a problem. */
    @Nullable
    Target read(String name, Setting output, List<InputConfig> feeding) {
        Format format = output.get("format").value(Format.JSON, OutputSettings::format);
        if (!output.get("kafka").isPresent()) {
            return files.read(name, output, format, feeding);
        }
        if (output.get("file").isPresent()) {
            output.problem("has both file and kafka. Make two outputs of it");
        }
        SpoolLimits limits = SpoolSettings.limits(output, feeding);
        Destination kafka = KafkaSettings.read(output, format, maxValueBytes(feeding));
        return kafka == null ? null : new SpooledTarget(Spools.folder(dataDir, name), limits, kafka);
    }

    private static long maxValueBytes(List<InputConfig> feeding) {
        long maxRecord = feeding.stream()
                .mapToLong(input -> input.decoding().maxRecord())
                .max()
                .orElse(0);
        return MAX_GROWTH * maxRecord + 64 * Values.KIB;
    }

    /** What an output that was read takes from outside its own settings. */
    String fingerprint(String name) {
        return files.fingerprint(name);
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
