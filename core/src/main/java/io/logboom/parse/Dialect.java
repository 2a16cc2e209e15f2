package io.logboom.parse;

import io.logboom.record.Field;
import java.util.function.Predicate;

/**
 * The shapes of header that senders write after the priority, tried from the top. A rule reads in wire order and returns
 * false when the frame is not its kind; what it has not read is the message.
 */
enum Dialect {
    /** {@code 1 2024-03-18T08:15:42Z host app 812 ID47 [sd] text}; Heroku leaves out the structured data. */
    RFC_5424(h -> h.skip("1 ")
            && h.stampOrNil()
            && h.field(Field.HOST)
            && h.field(Field.APP)
            && h.field(Field.PROCID)
            && h.field(Field.MSGID)
            && h.structuredData()),

    /** {@code Mar 18 08:15:42 host app[812]: text}, with any kind of stamp: RFC 3164 as most senders write it. */
    RFC_3164(h -> h.stamp() && h.spaces() && !h.at("From ") && h.host() && h.spaces() && h.tag()),

    /** {@code Mar 18 08:15:42 Message forwarded from host: app[812]: text} */
    AIX(h -> maybe(h.stamp() && h.spaces())
            && (h.skip("Message forwarded from ") || (h.hasStamp() && h.skip("From ")))
            && h.hostAndColon()
            && maybe(h.tag())),

    /** {@code 03/18/2024:08:15:42 GMT host 0-PPE-0 : text} */
    NETSCALER(h -> h.stamp() && h.spaces() && (h.packetEngine() || (h.host() && h.spaces() && h.packetEngine()))),

    /** {@code [counter:] [host:] [sequence:] [*]stamp [zone]: text}: IOS, IOS XR, NX-OS, ASA and their like. */
    CISCO(h -> h.hasPriority()
            && maybe(h.counter())
            && (h.ciscoStamp()
                    || (maybe(h.hostAndColon() || h.hostAndNode())
                            && maybe(h.counter() || h.task())
                            && h.ciscoStamp()))),

    /** {@code [counter:] [stamp] [host] [:] %ASA-4-106023: text}, where the message's code shows what came before it. */
    CISCO_CODE(h -> h.hasPriority()
            && maybe(h.counter())
            && maybe(h.stamp() && h.spaces())
            && (h.hostAndColon() || maybe(h.host() && h.spaces()))
            && h.atCiscoCode()),

    /** {@code Mar 18 08:15:42 app[812]: text}: BusyBox, Docker, pfSense, Solaris. */
    NO_HOST(h -> h.stamp() && h.spaces() && h.tag() && (h.isSurelySyslog() || h.hasProcessId())),

    /** {@code Mar 18 08:15:42 host CEF:0|...}, also CSV and key=value text; with a version, Meraki's. */
    NO_TAG(h -> (h.stamp() || (h.skip("1 ") && h.stampOrEpoch()))
            && h.spaces()
            && h.host()
            && h.spaces()
            && (h.isSurelySyslog() || h.atEventFormat())),

    /** {@code Mar 18 08:15:42 odd/name app: text}: the tag shows that the word before it is a host. */
    ODD_HOST(h -> h.stamp() && h.isSurelySyslog() && h.spaces() && h.oddHost() && h.spaces() && h.tag()),

    /** {@code Mar 18 08:15:42 {"some": "text"}} */
    STAMP_ONLY(h -> maybe(h.skip("1 ")) && h.stamp() && h.isSurelySyslog() && h.spaceOrEnd()),

    /** {@code app[812]: text}. With no process id, "Error: text" could be anything, so it stays whole. */
    TAG_ONLY(h -> h.hasPriority() && h.tag() && h.hasProcessId());

    static final Dialect[] IN_ORDER = values();

    @SuppressWarnings("ImmutableEnumChecker") // The rules hold no state.
    private final Predicate<Header> rule;

    Dialect(Predicate<Header> rule) {
        this.rule = rule;
    }

    boolean read(Header header) {
        return rule.test(header);
    }

    /** Marks a part that may be missing. */
    @SuppressWarnings("UnusedVariable")
    private static boolean maybe(boolean found) {
        return true;
    }
}
