package io.logboom.config;

import io.logboom.listen.Endpoint;
import io.logboom.output.Target;
import io.logboom.route.Route;
import io.logboom.stream.Decoding;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the top of the config, and hands each part to its own reader. */
final class ConfigReader {
    private ConfigReader() {}

    static Config read(ConfigFile file, InputStream yaml) throws ConfigException {
        Setting root = file.parse(yaml);
        Path dataDir = dataDir(root);
        AdminAddress admin = AdminAddress.read(root.get("admin"));
        Memory memory = new Memory(root.get("memory").size(128 * Values.MIB, Values.MIB, 1024 * Values.GIB));
        Map<String, Setting> inputSettings = named(root.get("inputs"), "devices: {listen: \"tcp://0.0.0.0:5514\"}");
        Map<String, Setting> outputSettings = named(root.get("outputs"), "archive: {file: \"logs/{host}.log\"}");

        RouteSettings routes = new RouteSettings(inputSettings, outputSettings);
        List<InputConfig> inputs = new ArrayList<>();
        inputSettings.forEach((name, input) -> inputs.add(input(name, input, routes, memory, inputs)));

        Map<String, OutputConfig> outputs = new LinkedHashMap<>();
        OutputSettings targets = new OutputSettings(dataDir, new PacketSettings(memory, outputSettings.values()));
        outputSettings.forEach((name, output) -> {
            List<InputConfig> feeding = inputs.stream()
                    .filter(input -> input.route().outputs().contains(name))
                    .toList();
            Target target = targets.read(name, output, feeding);
            if (target != null) {
                outputs.put(name, new OutputConfig(name, target, output.fingerprint() + targets.fingerprint(name)));
            }
        });
        Setting deadLetter = root.get("dead_letter");
        outputs.put(
                Route.DEAD_LETTERS,
                new OutputConfig(
                        Route.DEAD_LETTERS, FileSettings.deadLetters(deadLetter, dataDir), deadLetter.fingerprint()));

        root.reportUnknownKeys();
        return new Config(
                dataDir, admin, memory, List.copyOf(inputs), Collections.unmodifiableMap(outputs), file.finish());
    }

    static Path readDataDir(ConfigFile file, InputStream yaml) throws ConfigException {
        Path dataDir = dataDir(file.parse(yaml));
        file.finish();
        return dataDir;
    }

    private static Path dataDir(Setting root) {
        return root.get("data_dir").value(root.resolve(Config.DEFAULT_DATA_DIR), root::resolve);
    }

    private static InputConfig input(
            String name, Setting input, RouteSettings routes, Memory memory, List<InputConfig> earlier) {
        Endpoint endpoint = EndpointSettings.read(input, earlier);
        Decoding decoding = DecodingSettings.read(input);
        if (decoding.maxRecord() > memory.unfinished()) {
            input.get("max_record")
                    .problem("a record of %s does not fit in a quarter of memory. Lower it, or raise memory to %s"
                            .formatted(
                                    Values.sizeText(decoding.maxRecord()), Values.sizeText(4L * decoding.maxRecord())));
        }
        Route route = routes.of(name, decoding);
        return new InputConfig(
                name,
                endpoint,
                decoding.withCutter(route.guard(decoding.cutter())),
                Zones.read(input.get("timezone")),
                route,
                DecodingSettings.fingerprint(input) + input.get("mask").fingerprint());
    }

    /** Names become folders and labels, so they are kept plain. */
    private static Map<String, Setting> named(Setting section, String example) {
        Map<String, Setting> entries = section.entries();
        if (entries.isEmpty()) {
            section.problem("needs at least one entry, for example: " + example);
        }
        entries.forEach((name, entry) -> {
            if (!name.matches("\\w[\\w.-]{0,63}")) {
                entry.problem("is not a usable name. Use up to 64 letters, digits, dots, dashes and underscores");
            }
        });
        return entries;
    }
}
