package io.credence;

import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/** Seeds every jqwik property from its name, so that runs repeat. {@code -Dseeds=7} tries other cases. */
public final class FixedSeeds implements AroundPropertyHook {
    @Override
    public PropagationMode propagateTo() {
        return PropagationMode.ALL_DESCENDANTS;
    }

    @Override
    public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property) {
        if (context.attributes().seed().isEmpty()) {
            long seed = (Long.getLong("seeds", 0) << 32)
                    + context.targetMethod().getName().hashCode();
            context.attributes().setSeed(Long.toString(seed));
        }
        return property.execute();
    }
}
