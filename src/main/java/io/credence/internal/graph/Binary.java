package io.credence.internal.graph;

import static io.credence.internal.graph.Node.ONE;

import io.credence.internal.numeric.kernel.BlockFunction;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Comparisons;
import io.credence.internal.numeric.kernel.ElementaryBlocks;
import io.credence.internal.numeric.kernel.Logs;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Functions of two numbers. Each has a body of its own so that the JIT inlines it into generated code. */
public enum Binary implements Pointwise {
    ADD("+") {
        @Override
        public double at(double a, double b) {
            return a + b;
        }

        @Override
        Runnable both(double[] a, double[] b, double[] out) {
            return () -> Blocks.add(a, b, out);
        }

        @Override
        Runnable left(double[] a, double[] b, double[] out) {
            return () -> Blocks.shift(a, b[0], out);
        }

        @Override
        Runnable right(double[] a, double[] b, double[] out) {
            return left(b, a, out);
        }

        @Override
        public Node slope(Node node, int input) {
            return ONE;
        }

        @Override
        Range range(Range a, Range b) {
            return a.plus(b);
        }

        @Override
        public Role role(int input) {
            return Role.ADDEND;
        }
    },
    SUBTRACT("-") {
        @Override
        public double at(double a, double b) {
            return a - b;
        }

        @Override
        Runnable both(double[] a, double[] b, double[] out) {
            return () -> Blocks.subtract(a, b, out);
        }

        @Override
        Runnable left(double[] a, double[] b, double[] out) {
            return () -> Blocks.shift(a, -b[0], out);
        }

        @Override
        Runnable right(double[] a, double[] b, double[] out) {
            return () -> Blocks.subtractFrom(a[0], b, out);
        }

        @Override
        public Node slope(Node node, int input) {
            return input == 0 ? ONE : ONE.neg();
        }

        @Override
        Range range(Range a, Range b) {
            return a.plus(b.neg());
        }

        @Override
        public Role role(int input) {
            return Role.ADDEND;
        }
    },
    MULTIPLY("*") {
        @Override
        public double at(double a, double b) {
            return a * b;
        }

        @Override
        Runnable both(double[] a, double[] b, double[] out) {
            return () -> Blocks.multiply(a, b, out);
        }

        @Override
        Runnable left(double[] a, double[] b, double[] out) {
            return () -> Blocks.scale(a, b[0], out);
        }

        @Override
        Runnable right(double[] a, double[] b, double[] out) {
            return left(b, a, out);
        }

        @Override
        public Node slope(Node node, int input) {
            return node.input(1 - input);
        }

        @Override
        Range range(Range a, Range b) {
            return a.times(b);
        }

        @Override
        public Role role(int input) {
            return Role.FACTOR;
        }
    },
    /** The product in which zero wins over infinity and NaN, as in 0 · log 0. */
    WEIGH("*") {
        @Override
        public double at(double a, double b) {
            double product = a * b;
            return Double.isNaN(product) && (a == 0 || b == 0) ? 0 : product;
        }

        @Override
        Runnable both(double[] a, double[] b, double[] out) {
            return () -> {
                for (int i = 0; i < out.length; i++) {
                    out[i] = at(a[i], b[i]);
                }
            };
        }

        @Override
        Runnable left(double[] a, double[] b, double[] out) {
            Runnable careful = super.left(a, b, out);
            return () -> {
                if (b[0] != 0 && Double.isFinite(b[0])) {
                    Blocks.scale(a, b[0], out);
                } else {
                    careful.run();
                }
            };
        }

        @Override
        Runnable right(double[] a, double[] b, double[] out) {
            return left(b, a, out);
        }

        @Override
        public Node slope(Node node, int input) {
            return node.input(1 - input);
        }

        @Override
        Range range(Range a, Range b) {
            return a.times(b);
        }

        @Override
        public Role role(int input) {
            return Role.FACTOR;
        }

        @Override
        public boolean mayIgnore(Node node, int input) {
            return true;
        }
    },
    DIVIDE("/") {
        @Override
        public double at(double a, double b) {
            return a / b;
        }

        @Override
        Runnable both(double[] a, double[] b, double[] out) {
            return () -> Blocks.divide(a, b, out);
        }

        @Override
        Runnable left(double[] a, double[] b, double[] out) {
            return () -> Blocks.divideBy(a, b[0], out);
        }

        @Override
        Runnable right(double[] a, double[] b, double[] out) {
            return () -> Blocks.divideInto(a[0], b, out);
        }

        @Override
        public Node slope(Node node, int input) {
            return (input == 0 ? ONE : node.neg()).times(node.input(1).pow(-1));
        }

        @Override
        Range range(Range a, Range b) {
            return a.times(b.reciprocal());
        }

        @Override
        public Role role(int input) {
            return input == 0 ? Role.FACTOR : Role.NONLINEAR;
        }
    },
    POWER("pow") {
        @Override
        public double at(double a, double b) {
            return Math.pow(a, b);
        }

        @Override
        Runnable left(double[] a, double[] b, double[] out) {
            Runnable general = super.left(a, b, out);
            return () -> {
                if (b[0] == 3 || b[0] == 4 || b[0] == 5) { // Polynomials, whose bases may be negative.
                    Blocks.multiply(a, a, out);
                    for (int power = 2; power < b[0]; power++) {
                        Blocks.multiply(out, a, out);
                    }
                } else {
                    general.run();
                }
            };
        }

        @Override
        public Node slope(Node node, int input) {
            Node base = node.input(0);
            Node exponent = node.input(1);
            if (input == 1) {
                return node.weigh(base.log());
            }
            // A base that is exactly 0 is so by its data, and an infinite slope there would make the gradient NaN.
            return exponent.weigh(exponent.isConstant() ? of(base, exponent.plus(-1)) : node.weigh(base.pow(-1)));
        }

        @Override
        Range range(Range a, Range b) {
            return !a.isNonNegative()
                    ? Range.ANY
                    : a.upper() <= 1 && b.isNonNegative() ? Range.UNIT : Range.NON_NEGATIVE;
        }
    },
    MIN("min") {
        @Override
        public double at(double a, double b) {
            return Math.min(a, b);
        }

        @Override
        Runnable both(double[] a, double[] b, double[] out) {
            return () -> Blocks.min(a, b, out);
        }

        @Override
        Runnable left(double[] a, double[] b, double[] out) {
            return () -> Blocks.atMost(a, b[0], out);
        }

        @Override
        Runnable right(double[] a, double[] b, double[] out) {
            return left(b, a, out);
        }

        @Override
        public Node slope(Node node, int input) {
            return chosen(node, input);
        }

        @Override
        Range range(Range a, Range b) {
            return boundwise(a, b);
        }

        @Override
        public boolean mayIgnore(Node node, int input) {
            return true;
        }
    },
    MAX("max") {
        @Override
        public double at(double a, double b) {
            return Math.max(a, b);
        }

        @Override
        Runnable both(double[] a, double[] b, double[] out) {
            return () -> Blocks.max(a, b, out);
        }

        @Override
        Runnable left(double[] a, double[] b, double[] out) {
            return () -> Blocks.atLeast(a, b[0], out);
        }

        @Override
        Runnable right(double[] a, double[] b, double[] out) {
            return left(b, a, out);
        }

        @Override
        public Node slope(Node node, int input) {
            return chosen(node, input);
        }

        @Override
        Range range(Range a, Range b) {
            return boundwise(a, b);
        }

        @Override
        public boolean mayIgnore(Node node, int input) {
            return true;
        }
    },
    /** log(exp(a) + exp(b)). */
    LOG_ADD_EXP("logAddExp") {
        @Override
        public double at(double a, double b) {
            return Logs.logAddExp(a, b);
        }

        @Override
        Runnable forLongArrays(Binding binding, Runnable plain) {
            return ElementaryBlocks.LOG_ADD_EXP.bind(binding.out(), binding.inputs());
        }

        @Override
        public Node slope(Node node, int input) {
            Node lead = node.input(0).minus(node.input(1));
            return Unary.INV_LOGIT.of(input == 0 ? lead : lead.neg());
        }

        @Override
        public boolean mayIgnore(Node node, int input) {
            return true;
        }
    },
    GREATER(">") {
        @Override
        public double at(double a, double b) {
            return a > b ? 1 : 0;
        }

        @Override
        Runnable forLongArrays(Binding binding, Runnable plain) {
            return byDifference(binding, Comparisons::isPositive, plain);
        }
    },
    AT_LEAST(">=") {
        @Override
        public double at(double a, double b) {
            return a >= b ? 1 : 0;
        }

        @Override
        Runnable forLongArrays(Binding binding, Runnable plain) {
            return byDifference(binding, Comparisons::isNonNegative, plain);
        }
    },
    EQUAL("==") {
        @Override
        public double at(double a, double b) {
            return a == b ? 1 : 0;
        }

        @Override
        Runnable forLongArrays(Binding binding, Runnable plain) {
            return byDifference(binding, Comparisons::isZero, plain);
        }
    },
    /** The log density b where the condition a holds, and −∞ elsewhere. */
    GUARD("guard") {
        @Override
        public double at(double a, double b) {
            return a != 0 ? b : Double.NEGATIVE_INFINITY;
        }

        @Override
        Runnable forLongArrays(Binding binding, Runnable plain) {
            double[] nothing = {Double.NEGATIVE_INFINITY};
            return () -> Blocks.choose(binding.input(0), binding.input(1), nothing, binding.out());
        }

        @Override
        public @Nullable Node slope(Node node, int input) {
            return input == 0 ? null : node.input(0);
        }

        @Override
        public boolean mayIgnore(Node node, int input) {
            return true;
        }
    };

    private final String symbol;

    Binary(String symbol) {
        this.symbol = symbol;
    }

    public abstract double at(double a, double b);

    public Node of(Node a, Node b) {
        return apply(List.of(a, b));
    }

    public boolean isComparison() {
        return this == GREATER || this == AT_LEAST || this == EQUAL;
    }

    Range range(Range a, Range b) {
        return isComparison() ? Range.BOOLEAN : Range.ANY;
    }

    /** The kernel for two arrays. */
    Runnable both(double[] a, double[] b, double[] out) {
        return strided(a, 1, b, 1, out);
    }

    /** The kernel for an array on the left and a scalar on the right. */
    Runnable left(double[] a, double[] b, double[] out) {
        return strided(a, 1, b, 0, out);
    }

    /** The kernel for a scalar on the left and an array on the right. */
    Runnable right(double[] a, double[] b, double[] out) {
        return strided(a, 0, b, 1, out);
    }

    private Runnable strided(double[] a, int strideA, double[] b, int strideB, double[] out) {
        return () -> {
            for (int i = 0; i < out.length; i++) {
                out[i] = at(a[i * strideA], b[i * strideB]);
            }
        };
    }

    @Override
    public Runnable bind(Binding binding) {
        double[] a = binding.input(0);
        double[] b = binding.input(1);
        double[] out = binding.out();
        if (binding.node().isScalar()) {
            return () -> out[0] = at(a[0], b[0]);
        }
        Runnable plain = kernel(binding);
        return BlockFunction.suits(out) ? forLongArrays(binding, plain) : plain;
    }

    private Runnable kernel(Binding binding) {
        double[] a = binding.input(0);
        double[] b = binding.input(1);
        double[] out = binding.out();
        return binding.stride(0) == 0 ? right(a, b, out) : binding.stride(1) == 0 ? left(a, b, out) : both(a, b, out);
    }

    /** Code in several passes, which pay only on long arrays. It may fall back on the plain kernel. */
    Runnable forLongArrays(Binding binding, Runnable plain) {
        return plain;
    }

    static Runnable byDifference(Binding binding, Predicate<double[]> comparison, Runnable plain) {
        Runnable subtraction = SUBTRACT.kernel(binding);
        return () -> {
            subtraction.run();
            if (!comparison.test(binding.out())) {
                plain.run();
            }
        };
    }

    @Override
    public @Nullable Node slope(Node node, int input) {
        return null;
    }

    @Override
    public boolean isDifferentiableIn(int input) {
        return !isComparison();
    }

    @Override
    public @Nullable Node simplify(List<Node> inputs) {
        return Identities.of(this, inputs.get(0), inputs.get(1));
    }

    @Override
    public Range range(List<Node> inputs) {
        return range(inputs.get(0).range(), inputs.get(1).range());
    }

    @Override
    public String symbol() {
        return symbol;
    }

    Range boundwise(Range a, Range b) {
        return new Range(at(a.lower(), b.lower()), at(a.upper(), b.upper()), a.whole() && b.whole());
    }

    /** 1 where this input is the result; a tie goes to the first. */
    private static Node chosen(Node node, int input) {
        Node first = EQUAL.of(node, node.input(0));
        return input == 0 ? first : ONE.minus(first);
    }
}
