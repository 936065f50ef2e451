package io.credence.internal.graph;

import static io.credence.internal.graph.Node.ONE;

import io.credence.internal.numeric.kernel.BlockFunction;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.ElementaryBlocks;
import io.credence.internal.numeric.kernel.Exponentials;
import io.credence.internal.numeric.kernel.GammaFunctionBlocks;
import io.credence.internal.numeric.kernel.Gammas;
import io.credence.internal.numeric.kernel.Logarithms;
import io.credence.internal.numeric.kernel.Logistics;
import io.credence.internal.numeric.kernel.Logs;
import io.credence.internal.numeric.kernel.NormalBlocks;
import io.credence.internal.numeric.kernel.Normals;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions of one number. Each has a body of its own so that the JIT inlines it into generated code. */
public enum Unary implements Pointwise {
    NEG("-") {
        @Override
        public double at(double x) {
            return -x;
        }

        @Override
        Runnable block(double[] x, double[] out) {
            return () -> Blocks.scale(x, -1, out);
        }

        @Override
        Node slope(Node x, Node y) {
            return Constant.of(-1);
        }

        @Override
        Range range(Range x) {
            return x.neg();
        }

        @Override
        public Role role(int input) {
            return Role.ADDEND;
        }
    },
    EXP("exp") {
        @Override
        public double at(double x) {
            return Math.exp(x);
        }

        @Override
        Runnable block(double[] x, double[] out) {
            return () -> Exponentials.exp(x, out, out.length);
        }

        @Override
        Node slope(Node x, Node y) {
            return y;
        }

        @Override
        Range range(Range x) {
            return x.through(this);
        }
    },
    LOG("log") {
        @Override
        public double at(double x) {
            return Math.log(x);
        }

        @Override
        Runnable block(double[] x, double[] out) {
            return () -> Logarithms.log(x, out, out.length);
        }

        @Override
        Node slope(Node x, Node y) {
            return x.pow(-1);
        }

        @Override
        Range range(Range x) {
            return x.through(this);
        }
    },
    LOG1P("log1p") {
        @Override
        public double at(double x) {
            return Logs.log1p(x);
        }

        @Override
        Runnable block(double[] x, double[] out) {
            return () -> Logarithms.log1p(x, out, out.length);
        }

        @Override
        Node slope(Node x, Node y) {
            return x.plus(1).pow(-1);
        }

        @Override
        Range range(Range x) {
            return x.through(this);
        }
    },
    EXPM1("expm1") {
        @Override
        public double at(double x) {
            return Math.expm1(x);
        }

        @Override
        Runnable block(double[] x, double[] out) {
            return BlockFunction.suits(out) ? ElementaryBlocks.EXPM1.bind(out, x) : super.block(x, out);
        }

        @Override
        Node slope(Node x, Node y) {
            return x.exp();
        }

        @Override
        Range range(Range x) {
            return x.through(this);
        }
    },
    /** log(1 − exp(x)). */
    LOG1M_EXP("log1mExp") {
        @Override
        public double at(double x) {
            return Logs.log1mExp(x);
        }

        @Override
        Runnable block(double[] x, double[] out) {
            return BlockFunction.suits(out) ? ElementaryBlocks.LOG1M_EXP.bind(out, x) : super.block(x, out);
        }

        @Override
        Node slope(Node x, Node y) {
            return EXPM1.of(x.neg()).pow(-1).neg();
        }
    },
    SQRT("sqrt") {
        @Override
        public double at(double x) {
            return Math.sqrt(x);
        }

        @Override
        Runnable block(double[] x, double[] out) {
            return () -> Blocks.sqrt(x, out);
        }

        @Override
        Node slope(Node x, Node y) {
            // The floor is below the root of any positive double. Where x has underflowed, its own slope of 0 then
            // wins.
            return Constant.of(0.5).div(Binary.MAX.of(y, Constant.of(1e-165)));
        }

        @Override
        Range range(Range x) {
            return x.through(this);
        }
    },
    SQUARE("square") {
        @Override
        public double at(double x) {
            return x * x;
        }

        @Override
        Runnable block(double[] x, double[] out) {
            return () -> Blocks.multiply(x, x, out);
        }

        @Override
        Node slope(Node x, Node y) {
            return x.times(2);
        }

        @Override
        Range range(Range x) {
            return x.abs().times(x.abs());
        }
    },
    RECIPROCAL("1/") {
        @Override
        public double at(double x) {
            return 1 / x;
        }

        @Override
        Runnable block(double[] x, double[] out) {
            return () -> Blocks.divideInto(1, x, out);
        }

        @Override
        Node slope(Node x, Node y) {
            return SQUARE.of(y).neg();
        }

        @Override
        Range range(Range x) {
            return x.reciprocal();
        }
    },
    ABS("abs") {
        @Override
        public double at(double x) {
            return Math.abs(x);
        }

        @Override
        Runnable block(double[] x, double[] out) {
            return () -> Blocks.abs(x, out);
        }

        @Override
        Node slope(Node x, Node y) {
            return Where.of(Binary.AT_LEAST.of(x, Node.ZERO), ONE, ONE.neg());
        }

        @Override
        Range range(Range x) {
            return x.abs();
        }
    },
    FLOOR("floor") {
        @Override
        public double at(double x) {
            return Math.floor(x);
        }

        @Override
        Runnable block(double[] x, double[] out) {
            return () -> Blocks.floor(x, out);
        }

        @Override
        Node slope(Node x, Node y) {
            return Node.ZERO;
        }

        @Override
        Range range(Range x) {
            return new Range(at(x.lower()), at(x.upper()), true);
        }

        @Override
        public boolean isDifferentiableIn(int input) {
            return false;
        }
    },
    SIN("sin") {
        @Override
        public double at(double x) {
            return Math.sin(x);
        }

        @Override
        Runnable block(double[] x, double[] out) {
            return BlockFunction.suits(out) ? ElementaryBlocks.SIN.bind(out, x) : super.block(x, out);
        }

        @Override
        Node slope(Node x, Node y) {
            return COS.of(x);
        }

        @Override
        Range range(Range x) {
            return new Range(-1, 1, false);
        }
    },
    COS("cos") {
        @Override
        public double at(double x) {
            return Math.cos(x);
        }

        @Override
        Runnable block(double[] x, double[] out) {
            return BlockFunction.suits(out) ? ElementaryBlocks.COS.bind(out, x) : super.block(x, out);
        }

        @Override
        Node slope(Node x, Node y) {
            return SIN.of(x).neg();
        }

        @Override
        Range range(Range x) {
            return new Range(-1, 1, false);
        }
    },
    TANH("tanh") {
        @Override
        public double at(double x) {
            return Math.tanh(x);
        }

        @Override
        Runnable block(double[] x, double[] out) {
            return BlockFunction.suits(out) ? ElementaryBlocks.TANH.bind(out, x) : super.block(x, out);
        }

        @Override
        Node slope(Node x, Node y) {
            return ONE.minus(SQUARE.of(y));
        }

        @Override
        Range range(Range x) {
            return x.through(this);
        }
    },
    INV_LOGIT("invLogit") {
        @Override
        public double at(double x) {
            return Logs.invLogit(x);
        }

        @Override
        Runnable block(double[] x, double[] out) {
            return () -> Logistics.invLogit(x, out, out.length);
        }

        @Override
        Node slope(Node x, Node y) {
            return y.times(of(x.neg()));
        }

        @Override
        Range range(Range x) {
            return x.through(this);
        }
    },
    SOFTPLUS("softplus") {
        @Override
        public double at(double x) {
            return Logs.softplus(x);
        }

        @Override
        Runnable block(double[] x, double[] out) {
            return () -> Logistics.softplus(x, out, out.length);
        }

        @Override
        Node slope(Node x, Node y) {
            return INV_LOGIT.of(x);
        }

        @Override
        Range range(Range x) {
            return x.through(this);
        }
    },
    LOG_GAMMA("logGamma") {
        @Override
        public double at(double x) {
            return Gammas.logGamma(x);
        }

        @Override
        Runnable block(double[] x, double[] out) {
            return BlockFunction.suits(out) ? GammaFunctionBlocks.LOG_GAMMA.bind(out, x) : super.block(x, out);
        }

        @Override
        Node slope(Node x, Node y) {
            return DIGAMMA.of(x);
        }
    },
    DIGAMMA("digamma") {
        @Override
        public double at(double x) {
            return Gammas.digamma(x);
        }

        @Override
        Runnable block(double[] x, double[] out) {
            return BlockFunction.suits(out) ? GammaFunctionBlocks.DIGAMMA.bind(out, x) : super.block(x, out);
        }

        @Override
        Node slope(Node x, Node y) {
            throw new IllegalStateException("Gradients are not differentiated");
        }

        @Override
        public boolean isDifferentiableIn(int input) {
            return false;
        }
    },
    NORMAL_CDF("normalCdf") {
        @Override
        public double at(double x) {
            return Normals.cdf(x);
        }

        @Override
        Runnable block(double[] x, double[] out) {
            return BlockFunction.suits(out) ? NormalBlocks.CDF.bind(out, x) : super.block(x, out);
        }

        @Override
        Node slope(Node x, Node y) {
            return logNormalDensity(x).exp();
        }

        @Override
        Range range(Range x) {
            return Range.UNIT;
        }
    },
    LOG_NORMAL_CDF("logNormalCdf") {
        @Override
        public double at(double x) {
            return Normals.logCdf(x);
        }

        @Override
        Runnable block(double[] x, double[] out) {
            return BlockFunction.suits(out) ? NormalBlocks.LOG_CDF.bind(out, x) : super.block(x, out);
        }

        @Override
        Node slope(Node x, Node y) {
            return logNormalDensity(x).minus(y).exp();
        }

        @Override
        Range range(Range x) {
            return Range.NON_NEGATIVE.neg();
        }
    };

    private final String symbol;

    Unary(String symbol) {
        this.symbol = symbol;
    }

    public abstract double at(double x);

    /** The derivative at x, where the function's value is y. */
    abstract Node slope(Node x, Node y);

    Range range(Range x) {
        return Range.ANY;
    }

    Runnable block(double[] x, double[] out) {
        return () -> {
            for (int i = 0; i < out.length; i++) {
                out[i] = at(x[i]);
            }
        };
    }

    public Node of(Node x) {
        return apply(List.of(x));
    }

    @Override
    public Runnable bind(Binding binding) {
        double[] x = binding.input(0);
        double[] out = binding.out();
        return binding.node().isScalar() ? () -> out[0] = at(x[0]) : block(x, out);
    }

    @Override
    public Node slope(Node node, int input) {
        return slope(node.input(0), node);
    }

    @Override
    public @Nullable Node simplify(List<Node> inputs) {
        return Identities.of(this, inputs.get(0));
    }

    @Override
    public Range range(List<Node> inputs) {
        return range(inputs.get(0).range());
    }

    @Override
    public String symbol() {
        return symbol;
    }

    public static Node logNormalDensity(Node x) {
        return SQUARE.of(x).plus(Math.log(2 * Math.PI)).times(-0.5);
    }
}
