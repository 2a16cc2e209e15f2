package io.logboom.bench.traffic;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Random;

/** Kinds of record, after what servers and devices really log. */
public final class Shapes {
    private static final DateTimeFormatter BSD = DateTimeFormatter.ofPattern("MMM ppd HH:mm:ss", Locale.ENGLISH);
    private static final DateTimeFormatter ISO = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'");
    /** Lately: the peers stamp Kafka's records with it, and a broker refuses the future. */
    @SuppressWarnings("TimeInStaticInitializer")
    private static final LocalDateTime START =
            LocalDateTime.now(ZoneOffset.UTC).minusDays(1).withNano(0);

    private static final String[] APPS = {"sshd", "nginx", "postfix/smtp", "kernel", "billing-api", "CRON", "haproxy"};
    private static final String[] ROLES = {"web", "db", "cache-eu", "mail", "edge-gateway"};
    private static final String[] WORDS =
            ("session opened closed for user request completed failed retrying upstream cache"
                            + " miss timeout connection queue worker order payment accepted rejected after while reading")
                    .split(" ");

    private Shapes() {}

    /** Half RFC 3164 and half RFC 5424, from {@code hosts} hosts. */
    public static Corpus.Shape syslog(int hosts, Corpus.Shape body) {
        return (random, mark) -> {
            int number = random.nextInt(hosts);
            String host = ROLES[number % ROLES.length] + "-" + number;
            String start = "<" + (8 * (1 + random.nextInt(23)) + random.nextInt(8)) + ">";
            String app = pick(random, APPS);
            int process = 100 + random.nextInt(60_000);
            String header = random.nextBoolean()
                    ? start + BSD.format(time(random)) + " " + host + " " + app + "[" + process + "]: "
                    : start + "1 " + ISO.format(time(random)) + " " + host + " " + app + " " + process + " - - ";
            return header + body.record(random, mark);
        };
    }

    /** The race's usual records: about 210 bytes, and a quarter of them with quotes. */
    public static Corpus.Shape usual() {
        return syslog(200, Shapes::message);
    }

    public static String message(Random random, String mark) {
        String text = switch (random.nextInt(4)) {
            case 0 ->
                "%s - - \"GET /api/v2/%s/%d HTTP/1.1\" 200 %d \"-\" \"Mozilla/5.0 (X11; Linux x86_64) Firefox/%d.0\""
                        .formatted(
                                address(random),
                                pick(random, WORDS),
                                random.nextInt(1_000_000),
                                random.nextInt(90_000),
                                100 + random.nextInt(40));
            case 1 ->
                "Accepted publickey for deploy from %s port %d ssh2: ED25519 SHA256:%x%x"
                        .formatted(address(random), random.nextInt(65_536), random.nextLong(), random.nextLong());
            case 2 ->
                "IN=eth0 OUT= SRC=%s DST=%s LEN=%d TOS=0x00 TTL=%d ID=%d DF PROTO=TCP SPT=%d DPT=443 WINDOW=64240 SYN"
                        .formatted(
                                address(random),
                                address(random),
                                random.nextInt(1500),
                                random.nextInt(128),
                                random.nextInt(65_536),
                                random.nextInt(65_536));
            default -> words(random, 30 + random.nextInt(360));
        };
        return text + " " + mark;
    }

    /** At least this many characters of them. */
    public static String words(Random random, int length) {
        StringBuilder text = new StringBuilder(pick(random, WORDS));
        while (text.length() < length) {
            text.append(' ').append(pick(random, WORDS));
        }
        return text.toString();
    }

    static LocalDateTime time(Random random) {
        return START.plusNanos(random.nextLong(600_000_000_000L));
    }

    static String isoTime(Random random) {
        return ISO.format(time(random));
    }

    static String bsdTime(Random random) {
        return BSD.format(time(random));
    }

    static String address(Random random) {
        return "198.51." + random.nextInt(256) + "." + random.nextInt(256);
    }

    static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
