package io.credence.internal.problem.density;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.Where;
import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.constraint.Constraint;
import io.credence.internal.graph.constraint.Constraint.Transformed;
import io.credence.internal.graph.draw.Draw;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.problem.fold.Folding;
import io.credence.internal.problem.fold.Term;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The numbers that a step moves in place of a block's parameters, and the density over them. */
public final class Coordinates {
    /** A parameter that rounds to one of its bounds is put this far out, which rounds to just inside. */
    private static final double FARTHEST = 36;

    private final Block block;
    private final List<Node> free = new ArrayList<>();
    private final Map<Node, Node> values = new IdentityHashMap<>();
    private final Map<Parameter, List<Node>> jacobians = new LinkedHashMap<>();
    private final Map<Integer, Centring> centrings = new LinkedHashMap<>();
    private final List<Node> inverses = new ArrayList<>();
    private final Lazy<Program> toFree;
    private final Lazy<Program> toValues;
    private int dimension;

    private Coordinates(Block block, boolean unconstrained, boolean recentred) {
        this.block = block;
        for (Parameter own : block.parameters()) {
            Constraint support = own.support();
            List<Node> corrections = jacobians.computeIfAbsent(own, key -> new ArrayList<>());
            Node parameter = own.node();
            boolean transformed = unconstrained && !support.isDiscrete();
            Node moved = Variable.placeholder(
                    own.name(), transformed ? support.freeShape(parameter.shape()) : parameter.shape());
            Node value;
            if (transformed) {
                Centring centring = recentred ? Centring.of(own, block) : null;
                Node inverse = finite(support.unconstrain(parameter));
                Node unbounded = centring == null ? moved : centring.unconstrained(moved);
                if (centring != null) {
                    centrings.put(dimension, centring);
                    corrections.addAll(centring.logJacobians());
                    corrections.add(centring.resolution(unbounded));
                }
                Transformed mapped = support.constrain(unbounded, parameter.shape());
                value = mapped.value();
                corrections.add(mapped.logJacobian());
                inverses.add(centring == null ? inverse : centring.moved(inverse));
            } else {
                value = unconstrained ? Unary.FLOOR.of(moved) : moved;
                support.conditions(value)
                        .forEach(condition ->
                                corrections.add(Term.guard(condition.holds()).rows()));
                inverses.add(unconstrained ? parameter.plus(withinCell(parameter.shape())) : parameter);
            }
            free.add(moved);
            dimension += moved.size();
            values.put(parameter, Graphs.substitute(value, values));
        }
        this.toFree = Lazy.of(() -> Program.of(inverses));
        this.toValues = Lazy.of(() -> Program.of(values()));
    }

    /** Coordinates that range over all numbers. A whole number k is spread evenly over [k, k + 1). */
    public static Coordinates unconstrained(Block block) {
        return new Coordinates(block, true, false);
    }

    /** The same, with parameters whose location or scale is in the block non-centred to an adjustable degree. */
    public static Coordinates recentred(Block block) {
        return new Coordinates(block, true, true);
    }

    /** The parameters' own values, with zero density outside their supports. */
    public static Coordinates asDeclared(Block block) {
        return new Coordinates(block, false, false);
    }

    private static Node finite(Node free) {
        if (free.op() instanceof Variable) {
            return free;
        }
        Node edge = Binary.MAX.of(Binary.MIN.of(free, Constant.of(FARTHEST)), Constant.of(-FARTHEST));
        return Where.of(Binary.EQUAL.of(Unary.ABS.of(free), Bounds.INFINITY), edge, free);
    }

    private static Node withinCell(Shape shape) {
        return Draw.each("uniform", shape, Range.UNIT, (rng, none) -> rng.nextFloat(), List.of());
    }

    public Block block() {
        return block;
    }

    /** One placeholder for each parameter. */
    public List<Node> free() {
        return free;
    }

    /** Each parameter in terms of those. */
    public List<Node> values() {
        return Graphs.imagesOf(block.variables(), values);
    }

    /** Each placeholder in terms of the parameters. */
    public List<Node> inverses() {
        return inverses;
    }

    /** The coordinates of some of the block's parameters. */
    public int[] of(Block part) {
        IntStream.Builder coordinates = IntStream.builder();
        int offset = 0;
        for (int k = 0; k < free.size(); k++) {
            if (part.contains(block.parameters().get(k).node())) {
                IntStream.range(offset, offset + free.get(k).size()).forEach(coordinates);
            }
            offset += free.get(k).size();
        }
        return coordinates.build().toArray();
    }

    /** Each recentred parameter's centring, by the offset of its first coordinate. */
    public Map<Integer, Centring> centrings() {
        return centrings;
    }

    public int dimension() {
        return dimension;
    }

    /** These terms over the coordinates, with the Jacobian. */
    public List<Term> density(List<Term> terms) {
        List<Term> all = new ArrayList<>(terms);
        all.addAll(jacobian(parameter -> true));
        return substituted(all);
    }

    /** The log Jacobian of some of the parameters. */
    public List<Term> jacobian(Predicate<Parameter> included) {
        return Folding.of(block.where(included).parameters().stream()
                .flatMap(parameter -> Objects.requireNonNull(jacobians.get(parameter)).stream())
                .filter(node -> !node.is(0))
                .toList());
    }

    /** These terms over the coordinates, and nothing else. */
    public List<Term> substituted(List<Term> terms) {
        List<Term> moved = Term.rewritten(terms, nodes -> Graphs.share(Graphs.substitute(nodes, values)));
        return centrings.isEmpty()
                ? moved
                : Term.rewritten(moved, nodes -> Graphs.rewrite(nodes, (old, node) -> cancelled(node)));
    }

    /** (location + offset) − location, which would round a tiny offset to noise and so trap a chain in a funnel. */
    private static Node cancelled(Node node) {
        if (node.op() == Binary.SUBTRACT && node.input(0).op() == Binary.ADD) {
            List<Node> addends = node.input(0).inputs();
            int same = addends.indexOf(node.input(1));
            return same < 0 ? node : addends.get(1 - same).broadcast(node.shape());
        }
        return node;
    }

    public Chart at(Point point) {
        return new Chart(point);
    }

    /** The coordinates at one point. */
    public final class Chart {
        private final JoinedArrays coordinates;
        private final JoinedArrays parameters;
        private final Routine inverse;
        private final Routine forward;
        private final JoinedArrays inverseOutputs;
        private final JoinedArrays forwardOutputs;

        private Chart(Point point) {
            coordinates = new JoinedArrays(free.stream().map(point::array).toArray(double[][]::new));
            centrings.values().forEach(centring -> centring.learnt().forEach(point::array));
            parameters = block.at(point);
            inverse = toFree.get().bind(point);
            forward = toValues.get().bind(point);
            inverseOutputs = JoinedArrays.outputs(inverse, 0, free.size());
            forwardOutputs = JoinedArrays.outputs(forward, 0, free.size());
        }

        /** The live arrays that the density reads. */
        JoinedArrays coordinates() {
            return coordinates;
        }

        /** Sets the coordinates from the parameters. */
        public void load() {
            inverse.run();
            coordinates.writeFrom(inverseOutputs);
        }

        /** The same, and copies the coordinates out. */
        public void load(double[] position) {
            load();
            coordinates.readInto(position);
        }

        /** Sets the coordinates, and the parameters from them. */
        public void store(double[] position) {
            coordinates.writeFrom(position);
            store();
        }

        /** Sets the parameters from the coordinates. */
        public void store() {
            forward.run();
            parameters.writeFrom(forwardOutputs);
        }
    }
}
