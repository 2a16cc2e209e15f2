package io.logboom.packing;

import io.logboom.batch.ChunkEncoder;
import io.logboom.log.OperatorException;
import io.logboom.output.OutputContext;
import io.logboom.output.Sink;
import io.logboom.packet.PacketRules;
import io.logboom.spool.Destination;
import io.logboom.spool.Downstream;
import java.io.PrintStream;

/** A destination that gets packets where it would get records. */
public record PacketDestination(PacketRules rules, Destination receiver) implements Destination {
    @Override
    public ChunkEncoder encoder(String input) {
        return receiver.encoder(input);
    }

    @Override
    public void prepare() throws OperatorException {
        receiver.prepare();
    }

    @Override
    public Downstream open(OutputContext context, Runnable wake) {
        return new PacketSender(rules, receiver.open(context, wake), context);
    }

    @Override
    public Sink preview(PrintStream out) {
        return new PacketPreview(rules, receiver.preview(out));
    }
}
