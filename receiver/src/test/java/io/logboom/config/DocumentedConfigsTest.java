package io.logboom.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logboom.testbed.Certificates;
import io.logboom.testbed.Checkout;
import io.logboom.testbed.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each block of the manual that has inputs or outputs is a valid config, given the half that it leaves out. */
class DocumentedConfigsTest {
    private static final Pattern BLOCK = Pattern.compile("```yaml\n((?:inputs|outputs):[^`]*)```");

    @TempDir
    static Path folder;

    @BeforeAll
    static void makeTheFilesThatTheyName() throws IOException {
        assumeTrue(Programs.canUse("openssl"));
        Certificates.authority(folder, "ca").server("server", Certificates.EC);
        Files.writeString(folder.resolve("secret"), "word");
    }

    static List<String> blocks() throws IOException {
        List<String> blocks = new ArrayList<>();
        try (Stream<Path> docs = Files.list(Checkout.root().resolve("docs"))) {
            Stream<Path> pages = docs.filter(page -> page.toString().endsWith(".md"));
            for (Path page : Stream.concat(Stream.of(Checkout.root().resolve("README.md")), pages)
                    .toList()) {
                BLOCK.matcher(Files.readString(page)).results().forEach(block -> blocks.add(block.group(1)));
            }
        }
        return blocks;
    }

    @ParameterizedTest
    @MethodSource("blocks")
    void isValid(String block) throws ConfigException {
        String config = block.replace("/etc/ssl/logs/", "").replaceAll("\\$\\{\\w+:[^}]*}", "\\${file:secret}")
                + (block.contains("inputs:") ? "" : "inputs: {in: {listen: 'tcp://127.0.0.1:1'}}\n")
                + (block.contains("outputs:") ? "" : "outputs: {out: {file: out.log}}\n");
        assertThat(Config.parse(config, folder).inputs()).isNotEmpty();
    }
}
