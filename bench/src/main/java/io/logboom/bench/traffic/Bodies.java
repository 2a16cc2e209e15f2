package io.logboom.bench.traffic;

import static io.logboom.bench.traffic.Shapes.address;
import static io.logboom.bench.traffic.Shapes.pick;
import static io.logboom.bench.traffic.Shapes.words;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.charset.Charset;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Messages and records that lie off the usual path. */
public final class Bodies {
    private Bodies() {}

    public static String tiny(Random random, String mark) {
        return "<30>%s web-%d cron[%d]: %s %s"
                .formatted(Shapes.bsdTime(random), random.nextInt(200), random.nextInt(9999), words(random, 6), mark);
    }

    public static Corpus.Shape text(int length) {
        return (random, mark) -> words(random, length) + " " + mark;
    }

    public static String json(Random random, String mark) {
        return ("{\"time\":\"%s\",\"level\":\"%s\",\"message\":\"%s %s\",\"client\":\"%s\",\"took_ms\":%d,"
                        + "\"error\":{\"code\":%d,\"args\":[\"%s\"]},\"meta\":{\"service\":\"%s\",\"pod\":\"shop-%x\"}}")
                .formatted(
                        Shapes.isoTime(random),
                        pick(random, "info", "warn", "error"),
                        words(random, 20 + random.nextInt(80)),
                        mark,
                        address(random),
                        random.nextInt(5000),
                        random.nextInt(600),
                        words(random, 1),
                        pick(random, "cart", "checkout", "search"),
                        random.nextInt());
    }

    public static String nonAscii(Random random, String mark) {
        return mixed(random, "ошибка", "соединение", "закрыто", "ログイン", "成功", "失敗しました", "🙂", "id=42") + mark;
    }

    public static String accented(Random random, String mark) {
        return mixed(random, "connexion", "fermée", "échec", "für", "Benutzer", "größe", "du", "serveur", "session")
                + mark;
    }

    private static String mixed(Random random, String... words) {
        return Stream.generate(() -> pick(random, words) + " ")
                .limit(8 + random.nextInt(14))
                .collect(Collectors.joining());
    }

    public static Corpus.Shape inLatin1(Corpus.Shape shape) {
        return new Corpus.Shape() {
            @Override
            public String record(Random random, String mark) {
                return shape.record(random, mark);
            }

            @Override
            public Charset charset() {
                return ISO_8859_1;
            }
        };
    }

    public static String structuredData(Random random, String mark) {
        return ("<14>1 %s srx-%d RT_FLOW - SESSION_CLOSE [junos@2636.1 reason=\"%s\" source-address=\"%s\" source-port=\"%d\""
                        + " destination-address=\"%s\" bytes=\"%d\"][meta sequenceId=\"%d\"] session closed %s")
                .formatted(
                        Shapes.isoTime(random),
                        random.nextInt(200),
                        words(random, 8),
                        address(random),
                        random.nextInt(65_536),
                        address(random),
                        random.nextInt(1_000_000),
                        random.nextInt(1_000_000),
                        mark);
    }

    public static String vendor(Random random, String mark) {
        String time = Shapes.bsdTime(random);
        String host = "fw-" + random.nextInt(200);
        String from = address(random);
        String start = switch (random.nextInt(5)) {
            case 0 ->
                "<189>%d: %s: *%s.123 UTC: %%SEC-6-IPACCESSLOGP: list 101 denied tcp %s"
                        .formatted(random.nextInt(99_999), host, time, from);
            case 1 ->
                "<166>%s %s : %%ASA-6-302013: Built inbound TCP connection for outside:%s/443"
                        .formatted(time, host, from);
            case 2 ->
                "<189>date=2026-12-01 time=10:00:00 devname=\"%s\" type=\"traffic\" srcip=%s action=\"close\""
                        .formatted(host, from);
            case 3 ->
                "<14>%s %s 1,2026/12/01 10:00:00,0001,TRAFFIC,end,2561,%s,0.0.0.0,allow-dns,,,dns,vsys1"
                        .formatted(time, host, from);
            default -> "<132>%s %s CEF:0|Example|Gate|2.1|410|Blocked|7|src=%s".formatted(time, host, from);
        };
        return start + " " + words(random, 40 + random.nextInt(80)) + " " + mark;
    }

    /** Events of one line, and one in ten with a trace. */
    public static Corpus.Shape applicationLog(Function<Random, String> trace) {
        return (random, mark) -> {
            boolean failed = random.nextInt(10) == 0;
            return "%s,%03d %s [worker-%d] c.e.shop.Orders - %s %s%s"
                    .formatted(
                            Shapes.isoTime(random).substring(0, 19).replace('T', ' '),
                            random.nextInt(1000),
                            failed ? "ERROR" : "INFO ",
                            random.nextInt(32),
                            words(random, 20 + random.nextInt(120)),
                            mark,
                            failed ? trace.apply(random) : "");
        };
    }

    public static String javaTrace(Random random) {
        return "\njava.lang.IllegalStateException: " + words(random, 20)
                + frames(random, "\n\tat com.example.shop.%s.Service.handle(Service.java:%d)")
                + "\nCaused by: java.io.IOException: " + words(random, 10)
                + frames(random, "\n\tat com.example.store.%s.Pool.take(Pool.java:%d)") + "\n\t... 12 more";
    }

    public static String pythonTrace(Random random) {
        return "\nTraceback (most recent call last):"
                + frames(random, "\n  File \"/srv/app/%s.py\", line %d, in handle\n    return self.next(request)")
                + "\nKeyError: 'user'";
    }

    private static String frames(Random random, String frame) {
        return Stream.generate(() -> frame.formatted(words(random, 1), random.nextInt(900)))
                .limit(3 + random.nextInt(12))
                .collect(Collectors.joining());
    }

    /** heiDGAF's DNS lines. The mark follows the size. */
    public static Corpus.Shape dns(int subnets) {
        return (random, mark) -> {
            int subnet = random.nextInt(subnets);
            return "%s %s %d.%d.%d.%d 198.51.100.53 %s.%s.example.com %s %s %db%s"
                    .formatted(
                            Shapes.isoTime(random),
                            pick(random, "NOERROR", "NXDOMAIN"),
                            10 + (subnet >> 16),
                            (subnet >> 8) & 255,
                            subnet & 255,
                            random.nextInt(256),
                            words(random, 1),
                            words(random, 1),
                            pick(random, "A", "AAAA"),
                            address(random),
                            50 + random.nextInt(400),
                            mark);
        };
    }
}
