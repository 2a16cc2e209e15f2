package io.logboom.kafka;

import static java.util.Objects.requireNonNull;

import io.logboom.log.Reasons;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * Why records are not moving. The producer cannot tell: it gives one timeout for a missing broker and a missing topic.
 *
 * @param trouble what is wrong with the cluster as a whole, or null
 * @param faults what the broker has against topics, by name
 */
record Diagnosis(@Nullable String trouble, Map<String, Fault> faults) {
    private static final int TIMEOUT_MILLIS = 4000;

    enum Fault {
        UNKNOWN,
        FORBIDDEN;

        String describe(String topic) {
            return this == UNKNOWN
                    ? "the topic \"%s\" does not exist. Create it".formatted(topic)
                    : "writing to the topic \"%s\" is forbidden. Grant Write on it".formatted(topic);
        }
    }

    /** Asks the cluster, which takes up to a few seconds. */
    static Diagnosis of(ClientProperties properties, List<String> topics) {
        try {
            Admin admin = Admin.create(properties.with(0));
            try {
                admin.describeCluster(new DescribeClusterOptions().timeoutMs(TIMEOUT_MILLIS))
                        .clusterId()
                        .get();
                return new Diagnosis(null, faultsOf(admin, topics));
            } finally {
                admin.close(Duration.ZERO);
            }
        } catch (ExecutionException e) {
            return new Diagnosis(explain(requireNonNull(e.getCause()), properties.bootstrap()), Map.of());
        } catch (KafkaException | IllegalArgumentException | InterruptedException e) {
            return new Diagnosis("the Kafka client cannot start: " + Failures.reason(e), Map.of());
        }
    }

    private static Map<String, Fault> faultsOf(Admin admin, List<String> topics) throws InterruptedException {
        DescribeTopicsOptions options =
                new DescribeTopicsOptions().includeAuthorizedOperations(true).timeoutMs(TIMEOUT_MILLIS);
        Map<String, KafkaFuture<TopicDescription>> answers =
                admin.describeTopics(topics, options).topicNameValues();
        Map<String, Fault> faults = new HashMap<>();
        for (var answer : answers.entrySet()) {
            try {
                Set<AclOperation> allowed = answer.getValue().get().authorizedOperations();
                if (allowed != null
                        && allowed.contains(AclOperation.DESCRIBE)
                        && !allowed.contains(AclOperation.WRITE)) {
                    faults.put(answer.getKey(), Fault.FORBIDDEN);
                }
            } catch (ExecutionException e) {
                if (e.getCause() instanceof TopicAuthorizationException) {
                    faults.put(answer.getKey(), Fault.FORBIDDEN);
                } else if (e.getCause() instanceof UnknownTopicOrPartitionException
                        || e.getCause() instanceof InvalidTopicException) {
                    faults.put(answer.getKey(), Fault.UNKNOWN);
                }
            }
        }
        return faults;
    }

    private static String explain(Throwable failure, String bootstrap) {
        return switch (failure) {
            case TimeoutException _ ->
                "no Kafka broker answers at %s. If one runs there, check security.protocol and its advertised.listeners"
                        .formatted(bootstrap);
            case SslAuthenticationException _ ->
                "the TLS handshake with Kafka failed (%s). Check the ssl properties"
                        .formatted(Failures.reason(failure));
            case AuthenticationException _ ->
                "Kafka refuses the login (%s). Mend the sasl properties, and reload".formatted(Reasons.of(failure));
            default -> "Kafka at %s: %s".formatted(bootstrap, Failures.reason(failure));
        };
    }
}
