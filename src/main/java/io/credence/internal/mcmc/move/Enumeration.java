package io.credence.internal.mcmc.move;

import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Lookup;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Pointwise;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.numeric.kernel.Exponentials;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.BlockDensity;
import io.credence.internal.problem.density.ElementDensity;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.problem.fold.Term;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Draws a finite discrete parameter from its exact conditional, by weighing every value that it can take. */
final class Enumeration implements Move {
    /** Past these counts a slice step is cheaper, though it may be slow to cross between modes. */
    private static final int MOST_VALUES_IN_TURN = 2048;

    private static final int MOST_VALUES_AT_ONCE = 1 << 20;

    private final Block block;
    private final Node variable;
    private final double lowest;
    private final int count;
    private final double cost;
    private final Function<Point, Update> updates;

    private Enumeration(Parameter parameter, List<Term> terms, int count, @Nullable Node allAtOnce) {
        this.block = Block.of(parameter);
        this.variable = parameter.node();
        this.lowest = variable.range().lower();
        this.count = count;
        if (allAtOnce == null) {
            ElementDensity density = new ElementDensity(variable, terms);
            this.cost = density.cost() * count;
            this.updates = point -> new InTurn(density, point);
        } else {
            Program weights = Program.of(List.of(allAtOnce));
            this.cost = Program.cost(List.of(allAtOnce)) + 5.0 * count;
            this.updates = point -> atOnce(weights.bind(point), point);
        }
    }

    /** Null if the parameter has too many values. */
    static @Nullable Enumeration of(Parameter parameter, List<Term> blanket) {
        Node variable = parameter.node();
        double count = variable.range().count();
        if (!(count <= MOST_VALUES_AT_ONCE)) {
            return null;
        }
        List<Term> terms = new ArrayList<>(blanket);
        terms.addAll(parameter.supportGuards());
        Node allAtOnce = overAllValues(Term.total(terms), variable, (int) count);
        boolean affordable = allAtOnce != null || (count <= MOST_VALUES_IN_TURN && count * variable.size() <= 1 << 26);
        return affordable ? new Enumeration(parameter, terms, (int) count, allAtOnce) : null;
    }

    /** The log density at every value, as one vector; null unless all that reads the variable is scalar arithmetic. */
    private static @Nullable Node overAllValues(Node logDensity, Node variable, int count) {
        Set<Node> dependents = Graphs.dependents(Graphs.order(List.of(logDensity)), node -> node == variable);
        Predicate<Node> broadcasts = node -> node == variable
                || node.op() instanceof Pointwise
                || (node.op() == Lookup.LOOKUP && Lookup.isSafe(node) && !dependents.contains(node.input(0)));
        if (!variable.isScalar() || !dependents.stream().allMatch(node -> node.isScalar() && broadcasts.test(node))) {
            return null;
        }
        Node values = Constant.of(IntStream.range(0, count)
                .mapToDouble(i -> variable.range().lower() + i)
                .toArray());
        return Graphs.substitute(logDensity, Map.of(variable, values)).broadcast(Shape.vector(count));
    }

    private Update atOnce(Routine weights, Point point) {
        double[] value = point.array(variable);
        double[] logWeights = new double[count];
        double[] scratch = new double[count];
        return () -> {
            weights.run();
            System.arraycopy(weights.output(0), 0, logWeights, 0, count);
            value[0] = pick(logWeights, scratch, value[0], point.rng());
        };
    }

    /** A value drawn by these log weights, which are overwritten; the present one if none is possible. */
    private double pick(double[] logWeights, double[] weights, double present, Rng rng) {
        double largest = Double.NEGATIVE_INFINITY;
        for (int k = 0; k < count; k++) {
            logWeights[k] = BlockDensity.finiteOrZeroDensity(logWeights[k]);
            if (logWeights[k] > largest) {
                largest = logWeights[k];
            }
        }
        if (largest == Double.NEGATIVE_INFINITY) {
            return present;
        }
        for (int k = 0; k < count; k++) {
            logWeights[k] -= largest;
        }
        Exponentials.exp(logWeights, weights, count);
        return lowest + rng.nextCategorical(weights);
    }

    /** Tries each value on all the members of a class together. */
    private final class InTurn implements Update {
        private final List<int[]> classes;
        private final ElementDensity.Conditional density;
        private final double[] values;
        private final double[] present;
        private final double[][] byValue;
        private final double[] logWeights = new double[count];
        private final double[] scratch = new double[count];
        private final Rng rng;

        InTurn(ElementDensity elements, Point point) {
            classes = elements.classes();
            density = elements.at(point);
            values = point.array(variable);
            present = new double[values.length];
            byValue = new double[count]
                    [classes.stream().mapToInt(members -> members.length).max().orElse(0)];
            rng = point.rng();
        }

        @Override
        public void advance() {
            density.prepare();
            System.arraycopy(values, 0, present, 0, values.length);
            for (int c = 0; c < classes.size(); c++) {
                int[] members = classes.get(c);
                for (int k = 0; k < count; k++) {
                    for (int element : members) {
                        values[element] = lowest + k;
                    }
                    density.evaluate(c, byValue[k]);
                }
                for (int i = 0; i < members.length; i++) {
                    for (int k = 0; k < count; k++) {
                        logWeights[k] = byValue[k][i];
                    }
                    values[members[i]] = pick(logWeights, scratch, present[members[i]], rng);
                }
            }
        }
    }

    @Override
    public Updates bind(List<Point> points) {
        return Updates.of(points, updates);
    }

    @Override
    public boolean isExact() {
        return variable.size() == 1;
    }

    @Override
    public Block block() {
        return block;
    }

    @Override
    public String method() {
        return "enumeration";
    }

    @Override
    public String reason() {
        return reason(count);
    }

    static String reason(int count) {
        return "it is discrete, with " + count + " values";
    }

    @Override
    public double cost() {
        return cost;
    }
}
