package io.credence.internal.graph.sequence;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.algebra.Columns;
import io.credence.internal.graph.rewrite.Gradient;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * An ode's solution together with its derivative s in each element θ of the active slots, from s′ = ∂f/∂y·s + ∂f/∂θ.
 * Each time has a row: the state, and then each s. They start afresh with each leg, whose first state is slot 0.
 */
record Sensitivities(Ode ode, List<Integer> active) implements Op {
    /** Up to this many states are differentiated as separate numbers, which compiles to straight-line code. */
    private static final int MOST_UNROLLED = 16;

    /** The gradient in one of the ode's inputs. A leg has its own jump, its group's parameters, and all the rest. */
    Node pullBack(List<Node> inputs, int input, Node adjoint) {
        Timetable timetable = ode.timetable();
        int size = body().slot(input).size();
        int first = active.stream()
                .filter(i -> i < input)
                .mapToInt(i -> body().slot(i).size())
                .sum();
        Node byLeg = Columns.slice(new LegChain(timetable).apply(List.of(apply(inputs), adjoint)), first, first + size);
        IntUnaryOperator rowOfLeg =
                leg -> input == 0 ? leg : input == 2 ? timetable.leg(leg).group() : 0;
        return Scatter.of(
                byLeg,
                Indices.of(byLeg.size(), i -> rowOfLeg.applyAsInt(i / size) * size + i % size),
                inputs.get(input).shape());
    }

    private Body body() {
        return ode.body();
    }

    private int stateSize() {
        return body().slot(0).size();
    }

    private int count() {
        return active.stream().mapToInt(i -> body().slot(i).size()).sum();
    }

    @Override
    public Node apply(List<Node> inputs) {
        return Node.of(this, Shape.matrix(ode.timetable().rows(), stateSize() * (1 + count())), inputs);
    }

    /** For each element of the rate: its value, its slopes in the state, and those in the active captured inputs. */
    private Node rateAndSlopes() {
        Node state = body().slot(0);
        List<Node> pieces = stateSize() > MOST_UNROLLED
                ? List.of(state)
                : Stream.generate(() -> Variable.placeholder("state", Shape.SCALAR))
                        .limit(stateSize())
                        .toList();
        Node rate = Graphs.substitute(body().result(), Map.of(state, Concat.of(pieces)));
        List<Node> variables = new ArrayList<>(pieces);
        active.stream().filter(i -> i > 0).map(body()::slot).forEach(variables::add);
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
        Node expression = rateAndSlopes();
        Journey journey = new Journey(
                ode,
                binding.inputs(),
                binding.backend(),
                expression,
                linearised -> augmented(linearised, new double[expression.size()], fromInitial),
                initial);
        return () -> journey.solve(binding.out());
    }

    private Rate augmented(Rate linearised, double[] table, int fromInitial) {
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
