package io.logboom.cli;

import io.logboom.log.SafeText;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says what is wrong with a command line, without burying that under a screen of help. */
final class UsageErrors {
    private UsageErrors() {}

    static int report(ParameterException error, String[] arguments) {
        CommandLine line = error.getCommandLine();
        PrintWriter err = line.getErr();
        List<String> unmatched =
                error instanceof UnmatchedArgumentException unknown ? unknown.getUnmatched() : List.of();
        boolean lacksCommand = !line.getSubcommands().isEmpty()
                && line.getParseResult().matchedArgs().isEmpty()
                && (unmatched.isEmpty() || unmatched.getFirst().equals("help"));
        if (lacksCommand) {
            line.usage(err);
        } else {
            err.println("logboom: " + SafeText.of(words(error)));
            UnmatchedArgumentException.printSuggestions(error, err);
            err.println("See " + line.getCommandSpec().qualifiedName() + " --help");
        }
        return CommandLine.ExitCode.USAGE;
    }

    private static String words(ParameterException error) {
        if (error instanceof UnmatchedArgumentException unknown && !unknown.isUnknownOption()) {
            String word = unknown.getUnmatched().getFirst();
            if (!error.getCommandLine().getSubcommands().isEmpty()) {
                return "there is no command '%s'".formatted(word);
            }
            return "'%s' is not expected here%s"
                    .formatted(word, word.matches(".*\\.ya?ml") ? ". Write --config " + word : "");
        }
        return String.valueOf(error.getMessage()).replaceFirst("is not (a long|an int)$", "is not a whole number");
    }
}
