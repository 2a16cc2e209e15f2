package io.logboom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.config.Config;
import io.logboom.config.ConfigException;
import io.logboom.testbed.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Runs {@code preview} in process. */
public final class Previews {
    private Previews() {}

    /** With a null output, every record comes as JSON. The config's first input is fed. */
    public static String text(Config config, String output, byte[] wire, int readBytes) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            new Preview(
                            config.inputs().getFirst(),
                            output == null ? null : config.outputs().get(output),
                            new PrintStream(out))
                    .feed(new ByteArrayInputStream(wire), readBytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString(UTF_8);
    }

    public static List<JsonNode> records(Config config, String output, byte[] wire, int readBytes) {
        return Json.parseAll(text(config, output, wire, readBytes).lines().toList());
    }

    /** The records of an input with these settings, given as YAML lines. */
    public static List<JsonNode> records(String inputSettings, String wire) {
        return records(config(inputSettings, ""), null, wire.getBytes(UTF_8), 1 << 17);
    }

    /** One input, "in", and one file output, "out", each with some more lines of settings. */
    public static Config config(String inputSettings, String outputSettings) {
        return config("inputs:\n  in:\n    listen: tcp://127.0.0.1:0\n" + inputSettings.indent(4)
                + "outputs:\n  out:\n    file: out.log\n" + outputSettings.indent(4));
    }

    /** Throws an IllegalArgumentException that holds all its problems. */
    public static Config config(String yaml) {
        try {
            return Config.parse(yaml, Path.of("/srv"));
        } catch (ConfigException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }
}
