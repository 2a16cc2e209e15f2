package io.logboom.frame;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.logboom.bytes.Scan;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a RELP stream, in which each frame is {@code TXNR SP COMMAND SP DATALEN [SP DATA] LF}. The data of a
 * {@code syslog} frame goes on as an octet-counted frame does, in pieces if it is too long.
 */
public final class RelpFramer implements Framer {
    /** Hears the frames, in order. */
    public interface Commands {
        void open(int transaction, String offers);

        /** The frame's data has been sent on. Returning false makes this {@link #cut} stop here. */
        boolean syslog(int transaction);

        void close(int transaction);
    }

    private static final int MAX_DIGITS = 9;
    private static final int MAX_COMMAND = 32;
    private static final int MAX_OFFER_BYTES = 4096;
    private static final int INCOMPLETE = -1;

    private final Pieces out;
    private final OctetFramer data;
    private final Commands commands;
    private int transaction;
    private boolean opened;
    private boolean closed;
    private boolean trailerDue;
    private boolean stopped;
    private @Nullable String error;

    public RelpFramer(Pieces out, Commands commands) {
        this.out = out;
        this.data = new OctetFramer(out, true);
        this.commands = commands;
    }

    @Override
    public int cut(byte[] bytes, int start, int end) {
        int at = start;
        stopped = false;
        while (at < end && !stopped && !closed && error == null) {
            if (data.isOpen()) {
                at = data.next(bytes, at, end);
                if (data.isOpen()) {
                    return at;
                }
                stopped = !commands.syslog(transaction);
            } else if (trailerDue) {
                trailerDue = false;
                if (bytes[at++] != '\n') {
                    error = "a RELP frame is longer than its header says";
                }
            } else {
                int next = header(bytes, at, end);
                if (next == INCOMPLETE) {
                    return error == null ? at : end;
                }
                at = next;
                trailerDue = true;
            }
        }
        return closed || error != null ? end : at;
    }

    /** Returns where the data of a syslog frame starts, or the trailer of any other. */
    private int header(byte[] bytes, int start, int end) {
        int numberEnd = Scan.skipDigits(bytes, start, Math.min(end, start + MAX_DIGITS));
        if (numberEnd == end) {
            return INCOMPLETE;
        }
        if (numberEnd == start || bytes[numberEnd] != ' ') {
            return notRelp();
        }
        int command = numberEnd + 1;
        boolean syslog = Scan.startsWith(bytes, command, end, "syslog ");
        int commandEnd = syslog ? command + "syslog".length() : command;
        while (commandEnd < end && commandEnd - command < MAX_COMMAND && Character.isLetter(bytes[commandEnd])) {
            commandEnd++;
        }
        if (commandEnd == end) {
            return INCOMPLETE;
        }
        if (bytes[commandEnd] != ' ') {
            return notRelp();
        }
        int count = commandEnd + 1;
        int countEnd = Scan.skipDigits(bytes, count, Math.min(end, count + MAX_DIGITS));
        if (countEnd == end) {
            return INCOMPLETE;
        }
        int length = (int) Scan.decimal(bytes, count, countEnd);
        boolean spaced = bytes[countEnd] == ' ';
        if (countEnd == count || (length > 0 && !spaced)) {
            return notRelp();
        }
        int dataStart = spaced ? countEnd + 1 : countEnd;
        transaction = (int) Scan.decimal(bytes, start, numberEnd);
        if (!syslog || !opened) {
            return control(new String(bytes, command, commandEnd - command, US_ASCII), bytes, dataStart, length, end);
        }
        if (length == 0) {
            out.complete(bytes, dataStart, dataStart);
            stopped = !commands.syslog(transaction);
        } else {
            data.expect(length);
        }
        return dataStart;
    }

    private int control(String command, byte[] bytes, int start, int length, int end) {
        if (!command.equals(opened ? "close" : "open") || length > MAX_OFFER_BYTES) {
            error = "it sent the RELP command \"%s\" of %d bytes where %s was due"
                    .formatted(command, length, opened ? "syslog or close" : "open");
            return INCOMPLETE;
        }
        if (end - start < length) {
            return INCOMPLETE;
        }
        if (opened) {
            closed = true;
            commands.close(transaction);
        } else {
            opened = true;
            commands.open(transaction, new String(bytes, start, length, US_ASCII));
        }
        return start + length;
    }

    private int notRelp() {
        error = opened
                ? "a RELP frame has a damaged header"
                : "it does not speak RELP. Have it use RELP (rsyslog: omrelp), or listen on tcp:// or tls://";
        return INCOMPLETE;
    }

    @Override
    public int letGo(byte[] bytes, int start, int end) {
        return data.letGo(bytes, start, end);
    }

    @Override
    public void finish(byte[] bytes, int start, int end) {
        if (data.isOpen()) {
            data.finish(bytes, start, end);
        }
    }

    @Override
    public @Nullable String error() {
        return error;
    }
}
