package io.credence.internal.graph.draw;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.numeric.kernel.GuideTable;
import io.credence.internal.numeric.kernel.SaddlePoint;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleUnaryOperator;

/** Many counts with the same arguments, looked up in a table of their probabilities. */
public final class CountBlocks {
    /** A table reaches this many standard deviations, and this many counts more, to where 2⁻⁵³ is left beyond it. */
    private static final double REACH = 8.5;

    private static final double MARGIN = 14;
    private static final int WIDEST = 4096;
    private static final int WIDEST_ONCE = 1 << 15;
    private static final int LONG_BLOCK = 512;

    private final Binding binding;
    private final double[] masses;
    private final GuideTable table;
    private final double[] tabulated = {Double.NaN, Double.NaN};

    private CountBlocks(Binding binding) {
        this.binding = binding;
        // A table pays for itself when there are a few draws for each of its entries.
        // With constant arguments it is built only once, and serves every later block.
        boolean once = binding.out().length >= LONG_BLOCK
                && binding.node().inputs().stream().allMatch(Node::isConstant);
        double needed = 2 * (REACH * Math.sqrt(binding.input(0)[0]) + MARGIN) + 3;
        masses = new double[once && needed <= WIDEST_ONCE ? (int) needed : Math.min(binding.out().length / 2, WIDEST)];
        table = new GuideTable(once ? 4 * masses.length : masses.length, binding.out().length);
    }

    /** Code that fills the output with Poisson draws, or returns false if the table would be too wide. */
    public static BooleanSupplier poisson(Binding binding) {
        CountBlocks blocks = new CountBlocks(binding);
        double[] rate = binding.input(0);
        DoubleUnaryOperator logMass = k -> SaddlePoint.logPoisson(k, rate[0]);
        return () -> blocks.fill(rate[0], rate[0], Double.POSITIVE_INFINITY, logMass);
    }

    /** The same for binomial draws. */
    public static BooleanSupplier binomial(Binding binding) {
        CountBlocks blocks = new CountBlocks(binding);
        double[] n = binding.input(0);
        double[] p = binding.input(1);
        DoubleUnaryOperator logMass = k -> SaddlePoint.logBinomial(k, n[0], p[0]);
        return () -> n[0] > 0 && blocks.fill(n[0] * p[0], n[0] * p[0] * (1 - p[0]), n[0], logMass);
    }

    /** Code that draws indices from {@code first}, by one vector of weights or by a row for each element. */
    public static Runnable categorical(Binding binding, int count, double first) {
        double[] weights = binding.input(0);
        double[] out = binding.out();
        int stride = weights.length == count ? 0 : count;
        if (stride > 0 || out.length < 16) {
            return () -> {
                for (int i = 0; i < out.length; i++) {
                    out[i] = first
                            + GuideTable.scan(
                                    weights, i * stride, count, binding.rng().nextOpenDouble());
                }
            };
        }
        GuideTable table = new GuideTable(count, out.length);
        double[] tabulated = new double[count];
        return () -> {
            if (!Arrays.equals(weights, tabulated)) {
                System.arraycopy(weights, 0, tabulated, 0, count);
                table.weigh(weights, count, first);
            }
            table.fill(binding.rng(), out);
        };
    }

    private boolean fill(double mean, double variance, double most, DoubleUnaryOperator logMass) {
        double reach = REACH * Math.sqrt(variance) + MARGIN;
        double first = Math.max(0, Math.floor(mean - reach));
        double count = Math.min(most, Math.ceil(mean + reach)) - first + 1;
        if (!(count <= masses.length && first < 0x1p52)) {
            return false;
        }
        double[][] arguments = binding.inputs();
        double last = arguments[arguments.length - 1][0];
        if (tabulated[0] != arguments[0][0] || tabulated[1] != last) {
            tabulated[0] = arguments[0][0];
            tabulated[1] = last;
            for (int k = 0; k < (int) count; k++) {
                masses[k] = Math.exp(logMass.applyAsDouble(first + k));
            }
            table.weigh(masses, (int) count, first);
        }
        table.fill(binding.rng(), binding.out());
        return true;
    }
}
