package io.logboom.step;

import io.logboom.bytes.Bytes;
import io.logboom.condition.Address;
import io.logboom.record.Field;
import io.logboom.record.RecordView;
import io.logboom.record.Value;

/** Names the network of an address, as {@code 192.168.1.0_24} or {@code 2001:db8::_64}. */
public final class Subnet implements Step {
    private record Prefix(int length, Bytes suffix) {
        Prefix(int length) {
            this(length, Bytes.of("_" + length));
        }
    }

    private final Field source;
    private final Prefix ipv4;
    private final Prefix ipv6;
    private final Field target;
    private final Refusal refusal;
    private final Address address = new Address();
    private final Bytes name = new Bytes();

    public Subnet(Field source, int ipv4Length, int ipv6Length, Field target) {
        this.source = source;
        this.ipv4 = new Prefix(ipv4Length);
        this.ipv6 = new Prefix(ipv6Length);
        this.target = target;
        this.refusal = new Refusal(source, "must be an IP address");
    }

    @Override
    public boolean apply(RecordView record) {
        Value text = record.get(source);
        if (!text.isPresent() || !address.read(text.bytes(), text.start(), text.end())) {
            return refusal.of(record);
        }
        Prefix prefix = address.isIpv4() ? ipv4 : ipv6;
        address.keepPrefix(prefix.length);
        name.clear();
        address.appendTo(name);
        name.append(prefix.suffix);
        record.edit(target).setText(name);
        return true;
    }
}
