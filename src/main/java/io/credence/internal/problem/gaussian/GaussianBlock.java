package io.credence.internal.problem.gaussian;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.numeric.sparse.SparsePattern;
import io.credence.internal.numeric.sparse.SparseRows;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.ExactDraw;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.problem.fold.Term;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A block in which the log density is quadratic, drawn or integrated out through the factor of its precision (Rue
 * 2001).
 */
public final class GaussianBlock implements ExactDraw {
    /** The density as squares, compiled. */
    record Squares(SparseRows matrix, Program program) {
        static Squares of(Quadratic.Squares squares) {
            return new Squares(squares.matrix(), Program.of(squares.outputs()));
        }
    }

    private final Block block;
    private final Quadratic quadratic;
    private final Lazy<List<Node>> coefficients;
    private final Lazy<Program> program;
    private final Lazy<Optional<Squares>> squares;
    private final Lazy<Optional<Squares>> wideSquares;
    private final double cost;

    private GaussianBlock(Block block, Quadratic quadratic, Set<Node> seldomChanged) {
        Predicate<Node> varies = variable -> !seldomChanged.contains(variable);
        this.block = block;
        this.quadratic = quadratic;
        this.coefficients = Lazy.of(quadratic::coefficients);
        this.program = Lazy.of(() -> Program.staged(
                coefficients.get(),
                quadratic.variables().stream().filter(varies).toList()));
        this.squares = Lazy.of(() -> quadratic.asSquares().map(Squares::of));
        this.wideSquares = Lazy.of(() -> quadratic.wideSquares().map(Squares::of));
        this.cost = quadratic.cost(varies);
    }

    /** For a block whose terms, guards aside, are at most quadratic; null if a factor is more work than this. */
    public static @Nullable GaussianBlock of(Block block, Joint joint, double mostWork) {
        return of(
                block,
                joint.touching(block).stream().filter(term -> !term.isGuard()).toList(),
                Set.of(),
                mostWork);
    }

    /** What is computed from the {@code seldomChanged} variables alone waits for {@link Conditional#prepare}. */
    static @Nullable GaussianBlock of(Block block, List<Term> terms, Set<Node> seldomChanged, double mostWork) {
        Quadratic quadratic = Quadratic.of(block, terms, mostWork);
        return quadratic == null ? null : new GaussianBlock(block, quadratic, seldomChanged);
    }

    SparsePattern pattern() {
        return quadratic.pattern();
    }

    Optional<Squares> wideSquares() {
        return wideSquares.get();
    }

    /** Whether its factor is of the whole precision. */
    public boolean isWhole() {
        return quadratic.wideRows() == 0;
    }

    Optional<Squares> squares() {
        return squares.get();
    }

    /** Roughly the arithmetic in a factor alone. */
    public double factorCost() {
        return quadratic.factorCost();
    }

    @Override
    public Block block() {
        return block;
    }

    @Override
    public String method() {
        return block.size() == 1 ? "conjugate normal draw" : "joint Gaussian draw of " + block.size() + " values";
    }

    @Override
    public String reason() {
        return "the log density is quadratic in " + (block.size() == 1 ? "it" : "them together");
    }

    @Override
    public double cost() {
        return cost;
    }

    @Override
    public Range range() {
        return Range.ANY;
    }

    @Override
    public List<Term> marginal() {
        List<Node> variables = quadratic.variables();
        List<Node> inputs =
                Stream.concat(coefficients.get().stream(), variables.stream()).toList();
        return List.of(new Term(Node.ONE, new GaussianMarginal(this, variables, false).apply(inputs), false));
    }

    @Override
    public Conditional at(Point point) {
        return new Conditional(point);
    }

    /** The conditional at one point's values of the other parameters. */
    public final class Conditional implements Source {
        private final Routine routine;
        private final GaussianSolver solver;
        private final JoinedArrays values;
        private final double[] white = new double[block.size()];
        private final double[] drawn = new double[block.size()];
        private final Rng rng;

        /** With no other parameter to read, one factor serves every draw. */
        private final boolean fixed = quadratic.variables().isEmpty();

        private double logIntegral = Double.NaN;
        private boolean wasSingular;

        private Conditional(Point point) {
            values = block.at(point);
            routine = program.get().bind(point);
            routine.prepare();
            solver = new GaussianSolver(
                    GaussianBlock.this,
                    new double[][] {routine.output(0), routine.output(1), routine.output(2)},
                    point);
            rng = point.rng();
        }

        /** Takes up the variables that seldom change. */
        public void prepare() {
            routine.prepare();
        }

        /** Takes up the rest, and returns the log of the block's integral; +∞ if rounding keeps it from being found. */
        public double solve() {
            if (!fixed || Double.isNaN(logIntegral)) {
                routine.run();
                logIntegral = solver.solve();
            }
            wasSingular |= logIntegral == Double.POSITIVE_INFINITY;
            return logIntegral;
        }

        /** The map to the block from white noise, as last solved. */
        public Colouring colouring() {
            return solver.colouring();
        }

        @Override
        public boolean draw() {
            if (!Double.isFinite(solve())) {
                return false;
            }
            rng.fillGaussian(white);
            colouring().colour(white, drawn);
            values.writeFrom(drawn);
            return true;
        }

        /** Draws each element given all the others. */
        public void drawByCoordinate() {
            routine.run();
            values.readInto(drawn);
            SparsePattern pattern = pattern();
            double[] precision = routine.output(0);
            double[] pulls = white;
            Arrays.setAll(pulls, j -> routine.output(1)[pattern.element(j)]);
            for (int j = 0; j < pulls.length; j++) {
                double diagonal = precision[pattern.start(j)];
                if (diagonal <= 0) {
                    throw new IllegalArgumentException(
                            "The posterior is improper: nothing in the priors or the data holds "
                                    + block.elementName(pattern.element(j))
                                    + " in place, so it is not identified. Give it a proper prior.");
                }
                for (int p = pattern.start(j) + 1; p < pattern.start(j + 1); p++) {
                    pulls[j] -= precision[p] * drawn[pattern.element(pattern.row(p))];
                }
                drawn[pattern.element(j)] = pulls[j] / diagonal + rng.nextGaussian() / Math.sqrt(diagonal);
                for (int p = pattern.start(j) + 1; p < pattern.start(j + 1); p++) {
                    pulls[pattern.row(p)] -= precision[p] * drawn[pattern.element(j)];
                }
            }
            if (Rows.isFinite(drawn)) {
                values.writeFrom(drawn);
            }
        }

        @Override
        public Optional<String> trouble() {
            return wasSingular
                    ? Optional.of("Some combination of " + block + " is not identified by the priors and the data."
                            + " Give them proper priors, or drop a redundant predictor.")
                    : Optional.empty();
        }
    }
}
