package io.logboom.config;

import io.logboom.log.OperatorException;
import io.logboom.log.Reasons;
import java.util.List;

/** All that is wrong with a config, one problem a line. */
public final class ConfigException extends OperatorException {
    private static final long serialVersionUID = 1;

    ConfigException(List<String> problems) {
        super(String.join("\n", problems));
    }

    @Override
    public int exitCode() {
        return 2;
    }

    @Override
    public List<String> lines() {
        return Reasons.of(this).lines().toList();
    }
}
