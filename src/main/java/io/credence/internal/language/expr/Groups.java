package io.credence.internal.language.expr;

import io.credence.expr.Levels;
import io.credence.internal.language.access.Grant;
import java.util.List;

/** Makes groups whose labels need not all occur in their rows. */
public final class Groups {
    /** What only {@link Levels} can do. */
    public interface Access {
        Levels of(List<String> labels, int[] codes);

        Levels extended(Levels base, List<String> added, int[] codes);

        int indexOf(Levels levels, String label);
    }

    public static final Grant<Access> ACCESS = new Grant<>(Levels.class);

    private Groups() {}

    /** Distinct labels, and each row's index among them. Takes the array over, without a copy. */
    public static Levels of(List<String> labels, int[] codes) {
        return ACCESS.get().of(labels, codes);
    }

    /** The labels of the base and then further ones, for other rows. The base's index is shared, not built again. */
    public static Levels extended(Levels base, List<String> added, int[] codes) {
        return ACCESS.get().extended(base, added, codes);
    }

    /** −1 for a label that is not there. */
    public static int indexOf(Levels levels, String label) {
        return ACCESS.get().indexOf(levels, label);
    }
}
