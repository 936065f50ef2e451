package io.credence.bench;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.expr.Real;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;

/** Heap, metaspace and threads over 100,000 short fits of 10,000 different structures. All three should stay level. */
public final class Endurance {
    private Endurance() {}

    public static void main(String[] args) {
        System.out.println("| Fits | Heap, MB | Outside the heap, MB | Threads |\n|--:|--:|--:|--:|");
        for (int fit = 1; fit <= 100_000; fit++) {
            Mcmc.gibbs().chains(2).warmup(2).draws(5).unchecked().sample(structure(fit % 10_000));
            if (fit % 20_000 == 0) {
                System.gc();
                var memory = ManagementFactory.getMemoryMXBean();
                System.out.printf(
                        Locale.ROOT,
                        "| %,d | %d | %d | %d |%n",
                        fit,
                        memory.getHeapMemoryUsage().getUsed() >> 20,
                        memory.getNonHeapMemoryUsage().getUsed() >> 20,
                        Thread.activeCount());
            }
        }
    }

    /** The number's digits in base 4 choose a chain of functions. */
    private static Model structure(int number) {
        var m = Model.builder();
        Real x = m.prior("x", normal(0, 1));
        Real rate = square(x);
        for (int digits = number; digits > 0; digits /= 4) {
            rate = List.of(sqrt(rate), softplus(rate), invLogit(rate), log1p(rate))
                    .get(digits % 4);
        }
        return m.likelihood("y", poisson(rate), new int[] {0, 2, 1}).build();
    }
}
