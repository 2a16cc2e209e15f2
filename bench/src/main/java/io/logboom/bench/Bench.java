package io.logboom.bench;

import io.logboom.bench.endurance.Backlog;
import io.logboom.bench.endurance.Faults;
import io.logboom.bench.endurance.Soak;
import io.logboom.bench.fuzz.Fuzz;
import io.logboom.bench.race.Race;
import io.logboom.bench.race.Width;
import io.logboom.bench.vitals.Commands;
import io.logboom.bench.vitals.Scaling;
import io.logboom.bench.vitals.Siege;
import io.logboom.bench.vitals.Vitals;
import java.io.IOException;
import java.util.Arrays;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

@Command(
        name = "bench/run",
        description = "Measures logboom. \"bench/run jmh [OPTIONS]\" runs the microbenchmarks with JMH's own options.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        subcommands = {
            Race.class,
            Width.class,
            Vitals.class,
            Commands.class,
            Scaling.class,
            Siege.class,
            Faults.class,
            Soak.class,
            Backlog.class,
            Fuzz.class
        })
public final class Bench {
    private Bench() {}

    public static void main(String[] arguments) throws IOException {
        if (arguments.length > 0 && arguments[0].equals("jmh")) {
            org.openjdk.jmh.Main.main(Arrays.copyOfRange(arguments, 1, arguments.length));
        } else {
            System.exit(new CommandLine(new Bench())
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .execute(arguments));
        }
    }
}
