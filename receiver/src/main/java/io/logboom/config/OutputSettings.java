package io.logboom.config;

import io.logboom.encode.Format;
import io.logboom.encode.Template;
import io.logboom.file.FileDestination;
import io.logboom.file.FileTarget;
import io.logboom.output.Target;
import io.logboom.packet.PacketRules;
import io.logboom.packing.PacketDestination;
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
    private final PacketSettings packets;

    OutputSettings(Path dataDir, PacketSettings packets) {
        this.packets = packets;
        this.dataDir = dataDir;
        files = new FileSettings(dataDir);
    }

    /** Null if it has a problem. */
    @Nullable
    Target read(String name, Setting output, List<InputConfig> feeding) {
        Format format = output.get("format").value(Format.JSON, OutputSettings::format);
        boolean toKafka = output.get("kafka").isPresent();
        if (!toKafka && !PacketSettings.areIn(output)) {
            return files.read(name, output, format, feeding);
        }
        if (toKafka && output.get("file").isPresent()) {
            output.problem("has both file and kafka. Make two outputs of it");
        }
        SpoolLimits limits = SpoolSettings.limits(output, feeding);
        PacketRules rules = PacketSettings.areIn(output) ? packets.read(output, format, limits) : null;
        Destination destination = toKafka
                ? KafkaSettings.read(
                        output, format, rules == null ? maxValueBytes(feeding) : rules.maxBytes() + 64 * Values.KIB)
                : spooledFiles(name, output, format, feeding);
        if (destination == null) {
            return null;
        }
        return new SpooledTarget(
                Spools.folder(dataDir, name),
                limits,
                rules == null ? destination : new PacketDestination(rules, destination));
    }

    private @Nullable Destination spooledFiles(String name, Setting output, Format format, List<InputConfig> feeding) {
        Template key = SpoolSettings.key(output);
        FileTarget target = files.read(name, output, format, feeding);
        return target == null ? null : new FileDestination(target, key);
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
