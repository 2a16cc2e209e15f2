package io.logboom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageErrorsTest {
    @ParameterizedTest(name = "logboom {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""                 | Usage: logboom                          | status
            help               | Usage: logboom                          | status
            spool              | Usage: logboom spool                    | inspect
            stauts             | logboom: there is no command 'stauts'   | logboom status
            status --jsn       | logboom: Unknown option                 | --json
            run my.yaml        | logboom: 'my.yaml' is not expected here | --config my.yaml
            check              | logboom: Missing required option        | See logboom check --help
            load x --rate fast | logboom: Invalid value                  | 'fast' is not a whole number
            """)
    void namesTheMistakeFirst(String command, String opening, String mend) {
        String[] arguments = command.isEmpty() ? new String[0] : command.split(" ", -1);
        StringWriter err = new StringWriter();
        assertThat(Main.commandLine(arguments).setErr(new PrintWriter(err)).execute(arguments))
                .isEqualTo(2);
        assertThat(err.toString()).startsWith(opening).contains(mend);
    }
}
