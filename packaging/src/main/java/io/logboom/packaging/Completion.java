package io.logboom.packaging;

import io.logboom.cli.Main;
import picocli.AutoComplete;

/** Prints the completion script for bash, which zsh can source too. */
public final class Completion {
    private Completion() {}

    public static void main(String[] arguments) {
        System.out.print(script());
    }

    static String script() {
        // It is sourced, never run, so it gets no interpreter line.
        return AutoComplete.bash("logboom", Main.commandLine()).replaceFirst("#!.*\n", "");
    }
}
