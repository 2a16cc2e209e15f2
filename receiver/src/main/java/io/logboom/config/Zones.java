package io.logboom.config;

import io.logboom.log.Reasons;
import io.logboom.time.Zone;
import java.net.InetAddress;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** An input's {@code timezone}: the zone of each sender's stamps that name none. */
public final class Zones {
    private record Rule(Network network, Zone zone) {}

    private final List<Rule> narrowestFirst;
    private final Zone otherwise;

    private Zones(List<Rule> narrowestFirst, Zone otherwise) {
        this.narrowestFirst = narrowestFirst;
        this.otherwise = otherwise;
    }

    static Zones read(Setting timezone) {
        if (!timezone.isMapping()) {
            return new Zones(List.of(), timezone.value(Zone.UTC, Zones::parse));
        }
        List<Rule> rules = new ArrayList<>();
        timezone.entries().forEach((cidr, zone) -> {
            try {
                if (!cidr.equals("default")) {
                    rules.add(new Rule(Network.parse(cidr), zone.value(Zone.UTC, Zones::parse)));
                }
            } catch (IllegalArgumentException e) {
                zone.problem(Reasons.of(e) + ", or the word default");
            }
        });
        rules.sort(Comparator.comparingInt(rule -> -rule.network.prefixLength()));
        return new Zones(rules, timezone.get("default").value(Zone.UTC, Zones::parse));
    }

    static Zone parse(String name) {
        try {
            return new Zone(ZoneId.of(name));
        } catch (DateTimeException e) {
            String nearest = Values.nearest(name, ZoneId.getAvailableZoneIds());
            if (name.equalsIgnoreCase(nearest)) {
                return new Zone(ZoneId.of(nearest));
            }
            throw new IllegalArgumentException(
                    "\"%s\" is not a time zone. Use a name such as %s, or an offset such as +01:00"
                            .formatted(name, nearest == null ? "Europe/Berlin" : nearest),
                    e);
        }
    }

    public Zone of(InetAddress sender) {
        for (Rule rule : narrowestFirst) {
            if (rule.network.contains(sender)) {
                return rule.zone;
            }
        }
        return otherwise;
    }
}
