package io.logboom.cli;

import io.logboom.log.OperatorException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** Runs one command, and turns what goes wrong into a line and an exit code. */
@Command(
        name = "logboom",
        description = "Receives syslog and other text streams, and writes them to Kafka or disk.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        synopsisSubcommandLabel = "COMMAND")
public final class Main {
    private static final Map<String, Supplier<Object>> COMMANDS = new LinkedHashMap<>();

    static {
        COMMANDS.put("run", RunCommand::new);
        COMMANDS.put("check", CheckCommand::new);
        COMMANDS.put("preview", PreviewCommand::new);
        COMMANDS.put("status", StatusCommand::new);
        COMMANDS.put("tail", TailCommand::new);
        COMMANDS.put("reload", ReloadCommand::new);
        COMMANDS.put("load", LoadCommand::new);
        COMMANDS.put("replay", ReplayCommand::new);
        COMMANDS.put("spool", SpoolCommand::new);
    }

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(commandLine(arguments).execute(arguments));
    }

    /** Given no arguments it has every command, which is how the man page and the completion are made. */
    public static CommandLine commandLine(String... arguments) {
        CommandLine line = new CommandLine(new Main());
        // Reading a command's annotations takes time, so only the one that is called for is added.
        boolean named = arguments.length > 0 && COMMANDS.containsKey(arguments[0]);
        COMMANDS.forEach((name, command) -> {
            if (!named || name.equals(arguments[0])) {
                line.addSubcommand(name, command.get());
            }
        });
        line.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
        line.setParameterExceptionHandler(UsageErrors::report);
        line.setExecutionExceptionHandler((e, _, _) -> {
            if (e instanceof OperatorException known) {
                known.lines().forEach(System.err::println);
                return known.exitCode();
            }
            throw e;
        });
        return line;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"logboom " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
