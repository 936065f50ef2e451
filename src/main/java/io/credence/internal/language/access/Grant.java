package io.credence.internal.language.access;

import java.lang.invoke.MethodHandles;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Something that only its owner can make, and hands over from its static initialiser. */
public final class Grant<T> {
    private final Class<?> owner;
    private volatile @Nullable T granted;

    public Grant(Class<?> owner) {
        this.owner = owner;
    }

    public void give(T value) {
        granted = value;
    }

    public T get() {
        if (granted == null) {
            try {
                MethodHandles.lookup().ensureInitialized(owner);
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(owner + " must be public", e);
            }
        }
        return Objects.requireNonNull(granted);
    }
}
