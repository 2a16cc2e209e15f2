package io.logboom.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.cli.Main;
import io.logboom.testbed.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

class GeneratedFilesTest {
    @TempDir
    Path folder;

    @Test
    void theManPageNamesEveryCommandAndOption() throws IOException {
        String page = ManPage.of(Main.commandLine(), "1.2.3").replace("\\-", "-");

        assertThat(page).contains("logboom 1.2.3").doesNotContain("@COMMANDS@");
        assertThat(Main.commandLine().getSubcommands()).isNotEmpty().allSatisfy((name, command) -> {
            assertThat(page).contains(".SS \\&logboom " + name + "\n");
            assertThat(command.getCommandSpec().options())
                    .filteredOn(option -> !option.hidden())
                    .allSatisfy(option -> assertThat(page).contains(option.longestName()));
        });
    }

    @Test
    void aDescriptionStaysTextInANestedCommand() throws IOException {
        CommandSpec inner = CommandSpec.create()
                .addOption(OptionSpec.builder("--raw")
                        .description(".so \\d", "'as' is")
                        .build());
        CommandSpec root = CommandSpec.create()
                .name("a")
                .addSubcommand("b", CommandSpec.create().addSubcommand("c", inner));

        assertThat(ManPage.of(new CommandLine(root), "1"))
                .contains(".SS \\&a b c\n", ".TP\n.B \\&\\-\\-raw\n\\&.so \\ed \\(aqas\\(aq is\n");
    }

    @Test
    void bashCompletesCommandsAndTheirOptions() throws IOException {
        assertThat(completionsOf("logboom pre")).containsExactly("preview");
        assertThat(completionsOf("logboom check --con")).containsExactly("--config");
    }

    private List<String> completionsOf(String line) throws IOException {
        Files.writeString(folder.resolve("completion"), Completion.script());
        String program = """
                . ./completion
                COMP_LINE=$1 COMP_WORDS=($1) COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _complete_logboom
                printf '%s\\n' "${COMPREPLY[@]}"
                """;
        return Child.run(folder, "bash", "-c", program, "bash", line)
                .out()
                .lines()
                .toList();
    }
}
