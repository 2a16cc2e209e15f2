package io.logboom.bench.fuzz;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** What is fuzzed. Each check throws if the bytes show a fault; the seeds give the search somewhere to start. */
enum Target {
    FRAMERS(
            StreamChecks::framers,
            "\0\3<14>a\r\n7 <14>a\nb<14>c\0",
            "\5\1x\n2024-03-18 08:15:42 a\njava.io.Fault: b\n\tat a.B.c(B.java:1)\nTraceback (most recent call last):\n  File \"a\"\npanic: a\n\ngoroutine 1 [running]:\n"),
    SYSLOG(
            FieldChecks::syslog,
            "<14>1 2024-03-18T08:15:42.5+01:00 host app 1 ID [a@1 b=\"c\\]\" b=\"d\"] text",
            "<14>Mar 18 08:15:42 Message forwarded from host: app[1]: text",
            "<189>12: host: 34: *Mar 18 2024 08:15:42.123 UTC: %LINK-3-UPDOWN: text",
            "<134> 03/18/2024:08:15:42 GMT ::1 0-PPE-0 : CEF:0|a"),
    STAMPS(
            FieldChecks::stamps,
            "%Y-%m-%dT%H:%M:%S.%3N%z\n2024-03-18T08:15:42.123+0100",
            "%c %j %I %p %s\nMon Mar 18 08:15:42 2024 78 8 AM 1710749742"),
    JSON(
            FieldChecks::json,
            "{\"a\":{\"b\":[1,-2.5e3,null],\"c\":\"\\u00e9\\n\"},\"b\":true,\"c.d\":\"\\ud83d\\ude42\"}"),
    RELP(StreamChecks::relp, "\0031 open 14 relp_version=0\n2 syslog 5 <14>a\n3 syslog 0\n4 close 0\n"),
    PROPS(
            SettingChecks::props,
            "[default]\nTZ = UTC\nCHARSET = UTF-8\n[a]\nLINE_BREAKER = ([\\r\\n]+)(?=\\d{4})\nTRUNCATE = 20\nTIME_PREFIX = ^\\[\nTIME_FORMAT = %F %T\nMAX_TIMESTAMP_LOOKAHEAD = 20\n",
            "[a]\nSHOULD_LINEMERGE = t\nBREAK_ONLY_BEFORE = (?i)(?P<a>[[:digit:]]{2,})\\\n|b\nMUST_BREAK_AFTER = x$\nMUST_NOT_BREAK_AFTER = \\bb\nMUST_NOT_BREAK_BEFORE = (?!)\nMAX_EVENTS = 2\n"),
    TEMPLATES(
            SettingChecks::templates,
            "{host}/{date}-{{app}} {message}{input}{hour}\n<14>Mar 18 08:15:42 host app: ../text"),
    SPOOL(SpoolCheck::check, "\0\0\1\1");

    @FunctionalInterface
    interface Check {
        void run(byte[] bytes) throws IOException;
    }

    @SuppressWarnings("ImmutableEnumChecker") // A check holds no state.
    final Check check;

    @SuppressWarnings("ImmutableEnumChecker")
    final List<String> seeds;

    Target(Check check, String... seeds) {
        this.check = check;
        this.seeds = List.of(seeds);
    }

    static void require(boolean holds, Object... shown) {
        if (!holds) {
            throw new AssertionError(Arrays.toString(shown));
        }
    }
}
