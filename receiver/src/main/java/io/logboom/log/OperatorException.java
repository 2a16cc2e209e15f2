package io.logboom.log;

import java.io.IOException;
import java.util.List;

/** Something that the operator must mend. Its message is all that is shown: never a stack trace. */
public class OperatorException extends Exception {
    private static final long serialVersionUID = 1;

    public OperatorException(String message) {
        super(message);
    }

    /** Reads "{@code attempt}: the cause's reason. {@code mend}". */
    public OperatorException(String attempt, Throwable cause, String mend) {
        super(attempt + ": " + Reasons.of(cause) + ". " + mend, cause);
    }

    public static OperatorException cannotWrite(String place, IOException cause) {
        return new OperatorException(
                "cannot write to " + place,
                cause,
                "Let the user %s write there, or choose another place".formatted(System.getProperty("user.name")));
    }

    /** The command was called wrongly. */
    public static OperatorException usage(String message) {
        return new OperatorException(message) {
            @Override
            public int exitCode() {
                return 2;
            }
        };
    }

    public int exitCode() {
        return 1;
    }

    /** What to print. */
    public List<String> lines() {
        return List.of("logboom: " + SafeText.of(Reasons.of(this)));
    }
}
