package io.logboom.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.logboom.log.Reasons;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A config with no errors in it. Immutable.
 *
 * @param outputs by name, the dead letters among them
 * @param notes what is legal but worth telling the operator
 */
public record Config(
        Path dataDir,
        AdminAddress admin,
        Memory memory,
        List<InputConfig> inputs,
        Map<String, OutputConfig> outputs,
        List<String> notes) {

    public static final String DEFAULT_DATA_DIR = "data";

    @FunctionalInterface
    private interface Reader<T> {
        T read(ConfigFile file, InputStream yaml) throws ConfigException;
    }

    public static Config load(Path file) throws ConfigException {
        return read(file, ConfigReader::read);
    }

    /** Reads {@code data_dir} alone, so the rest may be broken, or need secrets that the caller lacks. */
    public static Path dataDirOf(Path file) throws ConfigException {
        return read(file, ConfigReader::readDataDir);
    }

    private static <T> T read(Path file, Reader<T> reader) throws ConfigException {
        try (InputStream yaml = Files.newInputStream(file)) {
            Path folder = requireNonNull(file.toAbsolutePath().getParent());
            return reader.read(new ConfigFile(file.toString(), folder), yaml);
        } catch (IOException e) {
            throw new ConfigException(List.of(file + ": cannot be read: " + Reasons.of(e)));
        }
    }

    /** Relative paths start at {@code folder}. */
    public static Config parse(String yaml, Path folder) throws ConfigException {
        return ConfigReader.read(
                new ConfigFile("config", folder.toAbsolutePath()), new ByteArrayInputStream(yaml.getBytes(UTF_8)));
    }
}
