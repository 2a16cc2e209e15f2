package io.logboom.log;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import ch.qos.logback.core.spi.ContextAwareBase;
import java.time.Instant;
import org.slf4j.Logger;

/** Logs to standard error, one line an event. Set up in code, since reading XML would slow every start. */
public final class LogSetup extends ContextAwareBase implements Configurator {
    @Override
    public ExecutionStatus configure(LoggerContext loggers) {
        StandardError appender = new StandardError();
        appender.setContext(loggers);
        appender.start();
        loggers.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(appender);
        loggers.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.WARN);
        loggers.getLogger("io.logboom").setLevel(Level.INFO);
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    private static final class StandardError extends AppenderBase<ILoggingEvent> {
        /** The journal keeps its own time, and takes the level from a prefix. */
        private final boolean toJournal = System.getenv("JOURNAL_STREAM") != null;

        @Override
        protected void append(ILoggingEvent event) {
            String prefix = toJournal
                    ? "<" + ch.qos.logback.classic.util.LevelToSyslogSeverity.convert(event) + ">"
                    : Instant.ofEpochMilli(event.getTimeStamp()) + " " + event.getLevel() + " ";
            System.err.println(prefix + SafeText.of(event.getFormattedMessage()));
            if (event.getThrowableProxy() != null) {
                ThrowableProxyUtil.asString(event.getThrowableProxy())
                        .lines()
                        .forEach(line -> System.err.println(prefix + SafeText.of(line.replace("\t", "  "))));
            }
        }
    }
}
