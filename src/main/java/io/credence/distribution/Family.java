package io.credence.distribution;

import java.util.List;

/** What distributions of numbers, vectors and matrices share. */
public interface Family {
    /** The values that can occur. */
    Support support();

    /** The arguments with their names and domains, for checks, sizes and printing. Without it they go unchecked. */
    default List<Argument> arguments() {
        return List.of();
    }

    /** The name under which the family prints: by default, that of its class. */
    default String name() {
        String name = getClass().getSimpleName();
        return name.isEmpty() ? "custom" : Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }
}
