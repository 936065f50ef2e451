package io.credence.internal.graph.sequence;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.rewrite.Gradient;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An ode's solution together with its derivative s in each element θ of the active inputs, from s′ = ∂f/∂y·s + ∂f/∂θ.
 * Each time has a row: the state, and then each s.
 */
record Sensitivities(Body body, List<Integer> active, double tolerance) implements Op {
    /** Up to this many states are differentiated as separate numbers, which compiles to straight-line code. */
    private static final int MOST_UNROLLED = 16;

    /** A row for each θ, holding its derivative of every element of a solution of this shape. */
    static Node slopes(Node augmented, Shape solution) {
        int n = solution.columns();
        int width = augmented.shape().columns();
        Shape shape = Shape.matrix(width / n - 1, solution.size());
        Indices offsets =
                Indices.of(shape.size(), i -> i % solution.size() / n * width + (i / solution.size() + 1) * n + i % n);
        return Gather.of(augmented, offsets, shape);
    }

    private int stateSize() {
        return body.slot(0).size();
    }

    private int count() {
        return active.stream().mapToInt(i -> body.slot(i).size()).sum();
    }

    @Override
    public Node apply(List<Node> inputs) {
        return Node.of(this, Shape.matrix(inputs.get(1).size() - 1, stateSize() * (1 + count())), inputs);
    }

    /** For each element of the rate: its value, its slopes in the state, and those in the active captured inputs. */
    private Node rateAndSlopes() {
        Node state = body.slot(0);
        List<Node> pieces = stateSize() > MOST_UNROLLED
                ? List.of(state)
                : Stream.generate(() -> Variable.placeholder("state", Shape.SCALAR))
                        .limit(stateSize())
                        .toList();
        Node rate = Graphs.substitute(body.result(), Map.of(state, Concat.of(pieces)));
        List<Node> variables = new ArrayList<>(pieces);
        active.stream().filter(i -> i > 0).map(body::slot).forEach(variables::add);
        List<Node> parts = new ArrayList<>();
        for (int i = 0; i < stateSize(); i++) {
            Node element = Gather.slice(rate, i, Shape.SCALAR);
            parts.add(element);
            parts.addAll(Gradient.of(element, variables));
        }
        Map<Node, Node> rejoined = new IdentityHashMap<>();
        for (int i = 0; i < pieces.size(); i++) {
            rejoined.put(pieces.get(i), Gather.slice(state, i, pieces.get(i).shape()));
        }
        return Graphs.substitute(Concat.of(parts), rejoined);
    }

    @Override
    public Runnable bind(Binding binding) {
        int n = stateSize();
        int fromInitial = active.contains(0) ? n : 0;
        double[] initial = new double[n * (1 + count())];
        for (int i = 0; i < fromInitial; i++) {
            initial[n + i * (n + 1)] = 1;
        }
        Integrator solver = new Integrator(
                augmentedRate(binding, fromInitial), n, initial.length, tolerance, Ode.switchTimes(body));
        return () -> {
            System.arraycopy(binding.input(0), 0, initial, 0, n);
            solver.solve(initial, binding.input(1), binding.out());
        };
    }

    private Rate augmentedRate(Binding binding, int fromInitial) {
        Node expression = rateAndSlopes();
        Rate linearised = Ode.rate(body, expression, binding.inputs(), binding.backend());
        double[] table = new double[expression.size()];
        int n = stateSize();
        int width = table.length / n;
        return (time, y, out) -> {
            linearised.at(time, y, table);
            for (int i = 0, row = 0; i < n; i++, row += width) {
                out[i] = table[row];
                for (int k = -fromInitial, block = n; block < y.length; k++, block += n) {
                    double rate = k < 0 ? 0 : table[row + 1 + n + k];
                    for (int j = 0; j < n; j++) {
                        rate += Binary.WEIGH.at(table[row + 1 + j], y[block + j]);
                    }
                    out[block + i] = rate;
                }
            }
        };
    }

    @Override
    public boolean isDifferentiableIn(int input) {
        return false;
    }

    @Override
    public String symbol() {
        return "odeGradient";
    }
}
