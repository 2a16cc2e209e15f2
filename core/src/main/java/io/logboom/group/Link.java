package io.logboom.group;

import org.jspecify.annotations.Nullable;

/** A place in a ring of groups, which moves with no allocation. The one link without a group is the ring's head. */
@SuppressWarnings("ReferenceEquality")
final class Link {
    private final @Nullable Group group;
    private Link previous = this;
    private Link next = this;

    Link(@Nullable Group group) {
        this.group = group;
    }

    /** The group after this place, or null at the end. */
    @Nullable
    Group following() {
        return next.group;
    }

    void moveToEndOf(Link head) {
        if (next != head) {
            leave();
            previous = head.previous;
            next = head;
            previous.next = this;
            head.previous = this;
        }
    }

    void leave() {
        previous.next = next;
        next.previous = previous;
        previous = this;
        next = this;
    }
}
