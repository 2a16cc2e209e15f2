package io.logboom.kafka;

import io.logboom.log.Reasons;
import java.nio.file.FileSystemException;
import java.util.regex.Pattern;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.InvalidTimestampException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;

/** Sorts the client's exceptions, and puts them into words. */
final class Failures {
    /** The client's complaints about a JAAS entry quote pieces of it, which may be pieces of a password. */
    private static final Pattern QUOTES_JAAS =
            Pattern.compile("JAAS config|Value not specified for key|[Ll]ogin module|No LoginModule");

    private Failures() {}

    /** Whether the record itself is at fault. */
    static boolean isForGood(Throwable failure) {
        return isTooLarge(failure)
                || failure instanceof InvalidRecordException
                || failure instanceof InvalidTimestampException;
    }

    private static boolean isTooLarge(Throwable failure) {
        return failure instanceof RecordTooLargeException || failure instanceof RecordBatchTooLargeException;
    }

    static String refusal(Throwable failure) {
        return (isTooLarge(failure) ? "the record is too large for Kafka: " : "Kafka calls the record invalid: ")
                + Reasons.of(failure);
    }

    /** The outer messages only say that a client could not be built. */
    static String reason(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        if (QUOTES_JAAS.matcher(Reasons.of(root)).find()) {
            return "sasl.jaas.config is missing or malformed. Write it as: MODULE required username=\"..\" password=\"..\";";
        }
        return root instanceof FileSystemException file ? file.getFile() + ": " + Reasons.of(root) : Reasons.of(root);
    }
}
