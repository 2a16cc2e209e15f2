package io.logboom.parse;

import io.logboom.bytes.Scan;
import io.logboom.record.Field;
import io.logboom.record.RecordView;
import io.logboom.record.StructuredData;
import io.logboom.record.Value;
import io.logboom.time.StampReader;

/**
 * A place in a frame, and the parts of which the dialects are made. A part that is found is consumed and stored in the
 * record; one that is not leaves the place where it was.
 */
final class Header {
    private static final int MAX_WORD = 255;

    private final StampReader stamps = new StampReader();
    private final RecordView record;
    private byte[] bytes = {};
    private int start;
    private int at;
    private int end;
    private boolean hasPriority;
    private boolean hasHost;
    private boolean hasStamp;
    private boolean hasBsdStamp;
    private boolean lastFieldWasNil;

    Header(RecordView record) {
        this.record = record;
    }

    void begin(byte[] frame, int afterPriority, int frameEnd, boolean priority) {
        bytes = frame;
        end = frameEnd;
        at = afterPriority;
        hasPriority = priority;
        forgetParts();
        if (priority) {
            skip(' ');
        }
        start = at;
    }

    /** Undoes a dialect that did not fit. */
    void restart() {
        if (at != start) {
            at = start;
            forgetParts();
            record.clearHeader();
        }
    }

    private void forgetParts() {
        hasHost = false;
        hasStamp = false;
        hasBsdStamp = false;
    }

    int position() {
        return at;
    }

    boolean hasPriority() {
        return hasPriority;
    }

    boolean hasStamp() {
        return hasStamp;
    }

    /** Without either sign, a line that opens with a time may be any application's log. */
    boolean isSurelySyslog() {
        return hasPriority || hasBsdStamp;
    }

    boolean hasProcessId() {
        return record.get(Field.PROCID).isPresent();
    }

    boolean stamp() {
        int first = peek(at);
        if (Scan.isDigit(first)
                && (takeStamp(stamps.iso(bytes, at, end)) || takeStamp(stamps.numeric(bytes, at, end)))) {
            return true;
        }
        hasBsdStamp = takeStamp(stamps.bsd(bytes, at, end));
        return hasBsdStamp;
    }

    boolean stampOrEpoch() {
        return stamp() || (Scan.skipDigits(bytes, at, end) - at >= 9 && takeStamp(stamps.epoch(bytes, at, end)));
    }

    /** RFC 5424's stamp and its space. One that names no real time is still header. */
    boolean stampOrNil() {
        if (stamp() || (hasPriority && skip('-'))) {
            return skip(' ');
        }
        if (!hasPriority || Scan.skipDigits(bytes, at, end) != at + 4 || peek(at + 4) != '-' || peek(at + 10) != 'T') {
            return false;
        }
        at = Scan.indexOf(bytes, at, end, ' ');
        return skip(' ');
    }

    private boolean takeStamp(int stampEnd) {
        if (stampEnd == StampReader.NONE
                || !stamps.resolve(record.sender().zone(), record.received(), record.timestamp())) {
            return false;
        }
        at = stampEnd;
        hasStamp = true;
        return true;
    }

    /** One of RFC 5424's fields, and the space after it. */
    boolean field(Field field) {
        int stop = Scan.indexOf(bytes, at, end, ' ');
        if (stop == at || stop - at > MAX_WORD) {
            return false;
        }
        lastFieldWasNil = stop == at + 1 && bytes[at] == '-';
        if (!lastFieldWasNil) {
            record.edit(field).setText(bytes, at, stop);
        }
        at = Math.min(stop + 1, end);
        return true;
    }

    /** What is malformed stays in the message, but shows all the same that the words before it were fields. */
    boolean structuredData() {
        int first = peek(at);
        if (first == '-' && endsWord(at + 1)) {
            at = Math.min(at + 2, end);
            return true;
        }
        if (first != '[') {
            return lastFieldWasNil;
        }
        int stop = StructuredData.skip(bytes, at, end);
        if (stop > at && (endsWord(stop) || bytes[stop - 2] == '"')) {
            record.edit(Field.STRUCTURED_DATA).set(Value.Kind.STRUCTURED_DATA, bytes, at, stop);
            at = stop;
            skip(' ');
        }
        return true;
    }

    /** A host name or address, up to a space. */
    boolean host() {
        int stop = HeaderWords.endOfHost(bytes, at, limit());
        return stop > at && peek(stop) == ' ' && takeHost(stop);
    }

    boolean oddHost() {
        int stop = HeaderWords.endOfName(bytes, at, limit());
        if (stop == at + 1 && bytes[at] == '-') {
            return skip('-');
        }
        return stop > at && peek(stop) == ' ' && !HeaderWords.isLevel(bytes, at, stop) && takeHost(stop);
    }

    /** {@code host: } or {@code host : } */
    boolean hostAndColon() {
        int stop = HeaderWords.endOfHost(bytes, at, limit());
        int colon = peek(stop) == ' ' ? stop + 1 : stop;
        if (stop == at || !isColonAndSpace(colon) || HeaderWords.isUptime(bytes, at, stop)) {
            return false;
        }
        takeHost(stop);
        at = Math.min(colon + 2, end);
        return true;
    }

    /** IOS XR's {@code [host] RP/0/RSP0/CPU0:} */
    boolean hostAndNode() {
        int stop = HeaderWords.endOfHost(bytes, at, limit());
        int node = stop > at && peek(stop) == ' ' ? stop + 1 : at;
        int colon = HeaderWords.endOfName(bytes, node, limit());
        if (peek(colon) != ':' || Scan.indexOf(bytes, node, colon, '/') == colon) {
            return false;
        }
        if (node > at) {
            takeHost(stop);
        }
        at = colon + 1;
        return true;
    }

    private boolean takeHost(int stop) {
        record.edit(Field.HOST).setText(bytes, at, stop);
        hasHost = true;
        at = stop;
        return true;
    }

    /** {@code app[procid]:}, {@code app[123]} or {@code app:}, and one space after it. */
    boolean tag() {
        int nameEnd = HeaderWords.endOfName(bytes, at, limit());
        if (nameEnd == at) {
            return false;
        }
        int after;
        if (peek(nameEnd) == '[') {
            int digitsEnd = Scan.skipDigits(bytes, nameEnd + 1, limit());
            int close = peek(digitsEnd) == ']' ? digitsEnd : HeaderWords.endOfName(bytes, digitsEnd, limit());
            boolean colon = peek(close + 1) == ':';
            if (peek(close) != ']' || !(colon || (close == digitsEnd && close > nameEnd + 1 && endsWord(close + 1)))) {
                return false;
            }
            if (close > nameEnd + 1 && !(close == nameEnd + 2 && bytes[close - 1] == '-')) {
                record.edit(Field.PROCID).setText(bytes, nameEnd + 1, close);
            }
            after = colon ? close + 2 : close + 1;
        } else if (isColonAndSpace(nameEnd) && HeaderWords.isApp(bytes, at, nameEnd) && !isCiscoHost(nameEnd)) {
            after = nameEnd + 1;
        } else {
            return false;
        }
        record.edit(Field.APP).setText(bytes, at, nameEnd);
        at = after;
        skip(' ');
        return true;
    }

    private boolean isCiscoHost(int colon) {
        return peek(colon + 2) == '%' && hasStamp && !hasHost && HeaderWords.isCiscoCode(bytes, colon + 2, end);
    }

    /** Cisco's {@code 4412: }, whose number may be missing. */
    boolean counter() {
        int colon = Scan.skipDigits(bytes, at, limit());
        if (peek(colon) != ':' || (colon > at && peek(colon + 1) != ' ')) {
            return false;
        }
        at = colon + 1;
        skip(' ');
        return true;
    }

    /** A wireless controller's {@code *spamApTask0: } */
    boolean task() {
        int colon = HeaderWords.endOfName(bytes, at, limit());
        if (peek(at) != '*' || !isColonAndSpace(colon)) {
            return false;
        }
        at = Math.min(colon + 2, end);
        return true;
    }

    /** {@code [*]stamp [zone]: }. Operators name zones freely; one that we do not know is passed before a code. */
    boolean ciscoStamp() {
        int before = at;
        if (!skip('*')) {
            skip('.');
        }
        if (stamp()) {
            int colon = peek(at) == ' ' ? HeaderWords.endOfCapitals(bytes, at + 1, Math.min(end, at + 8)) : at;
            if (isColonAndSpace(colon) && (colon <= at + 1 || HeaderWords.isCiscoCode(bytes, colon + 2, end))) {
                at = Math.min(colon + 2, end);
                return true;
            }
            if (before != start && peek(at) == ' ' && HeaderWords.isCiscoCode(bytes, at + 1, end)) {
                return skip(' ');
            }
            record.timestamp().set(record.received());
            hasStamp = false;
            hasBsdStamp = false;
        }
        at = before;
        return false;
    }

    boolean atCiscoCode() {
        return HeaderWords.isCiscoCode(bytes, at, end);
    }

    /** NetScaler's {@code 0-PPE-0 : } */
    boolean packetEngine() {
        int name = Scan.skipDigits(bytes, at, end);
        if (name == at || !Scan.startsWith(bytes, name, end, "-PPE-")) {
            return false;
        }
        at = Scan.skipDigits(bytes, name + 5, end);
        skip(" :");
        skip(' ');
        return true;
    }

    boolean atEventFormat() {
        return at("CEF:") || at("LEEF:");
    }

    boolean at(String text) {
        return Scan.startsWith(bytes, at, end, text);
    }

    boolean skip(String text) {
        boolean found = at(text);
        if (found) {
            at += text.length();
        }
        return found;
    }

    boolean spaces() {
        boolean found = skip(' ');
        while (peek(at) == ' ') {
            at++;
        }
        return found;
    }

    boolean spaceOrEnd() {
        return at == end || skip(' ');
    }

    private boolean skip(char expected) {
        boolean found = peek(at) == expected;
        if (found) {
            at++;
        }
        return found;
    }

    private boolean isColonAndSpace(int place) {
        return peek(place) == ':' && endsWord(place + 1);
    }

    private boolean endsWord(int place) {
        return place >= end || bytes[place] == ' ';
    }

    private int peek(int place) {
        return place < end ? bytes[place] : -1;
    }

    private int limit() {
        return Math.min(end, at + MAX_WORD);
    }
}
