package io.logboom.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.logboom.cli.Main;
import java.io.IOException;
import java.io.InputStream;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Prints logboom(1). The commands and their options come from the command line's own definitions. */
public final class ManPage {
    private ManPage() {}

    /** Takes the version. */
    public static void main(String[] arguments) throws IOException {
        System.out.print(of(Main.commandLine(), arguments[0]));
    }

    static String of(CommandLine root, String version) throws IOException {
        StringBuilder commands = new StringBuilder();
        describeCommandsOf(root, commands);
        try (InputStream frame = requireNonNull(ManPage.class.getResourceAsStream("logboom.1"))) {
            return new String(frame.readAllBytes(), UTF_8)
                    .replace("@VERSION@", version)
                    .replace("@COMMANDS@\n", commands);
        }
    }

    private static void describeCommandsOf(CommandLine parent, StringBuilder page) {
        parent.getSubcommands().values().stream()
                .distinct()
                .filter(command -> !command.getCommandSpec().usageMessage().hidden())
                .forEach(command -> {
                    describe(command.getCommandSpec(), page);
                    describeCommandsOf(command, page);
                });
    }

    private static void describe(CommandSpec command, StringBuilder page) {
        String synopsis = new Help(command, Help.defaultColorScheme(Help.Ansi.OFF)).synopsis(0);
        page.append(".SS ").append(line(command.qualifiedName()));
        page.append(".B ").append(line(synopsis)).append(".PP\n");
        page.append(line(command.usageMessage().description()));
        for (ArgSpec argument : command.args()) {
            boolean isStandard = argument instanceof OptionSpec option && (option.usageHelp() || option.versionHelp());
            if (!argument.hidden() && !isStandard) {
                page.append(".TP\n.B ").append(line(label(argument))).append(line(argument.description()));
            }
        }
    }

    private static String label(ArgSpec argument) {
        if (argument instanceof OptionSpec option) {
            return String.join(", ", option.names()) + (option.arity().max() > 0 ? " " + option.paramLabel() : "");
        }
        return argument.paramLabel();
    }

    /** One line of roff that is all text, whatever it starts with. */
    private static String line(String... parts) {
        return "\\&"
                + String.join(" ", parts)
                        .strip()
                        .replaceAll("\\s+", " ")
                        .replace("\\", "\\e")
                        .replace("-", "\\-")
                        .replace("\"", "\\(dq")
                        .replace("'", "\\(aq")
                + "\n";
    }
}
