package io.credence.internal.graph.compile;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A loaded class for one list of instructions. Recent ones are kept, so a refit pays for no generation and no JIT. */
final class GeneratedClass {
    /** Hidden classes are unloaded once dropped from here and unused, which bounds the metaspace. */
    private static final int MOST_KEPT = 2048;

    private static final Map<List<Instruction>, GeneratedClass> RECENT = new LinkedHashMap<>(64, 0.75f, true);

    private final Constructor<?> constructor;

    private GeneratedClass(List<Instruction> instructions) {
        try {
            constructor = MethodHandles.lookup()
                    .defineHiddenClass(Emitter.emit(instructions), true)
                    .lookupClass()
                    .getConstructor(double[][].class, Runnable[].class, double[].class, int[].class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("A generated class could not be loaded", e);
        }
    }

    static synchronized GeneratedClass of(List<Instruction> instructions) {
        GeneratedClass generated = RECENT.computeIfAbsent(List.copyOf(instructions), GeneratedClass::new);
        if (RECENT.size() > MOST_KEPT) {
            RECENT.remove(RECENT.keySet().iterator().next());
        }
        return generated;
    }

    Runnable instantiate(double[][] arrays, Runnable[] kernels, double[] constants, int[] offsets) {
        try {
            return (Runnable) constructor.newInstance(arrays, kernels, constants, offsets);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("A generated class could not be instantiated", e);
        }
    }
}
