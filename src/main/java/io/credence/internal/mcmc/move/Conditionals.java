package io.credence.internal.mcmc.move;

import io.credence.internal.graph.compile.Program;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Conjugate;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.problem.discrete.Alternatives;
import io.credence.internal.problem.discrete.Elimination;
import io.credence.internal.problem.fold.Term;
import io.credence.internal.problem.gaussian.GaussianBlock;
import io.credence.internal.problem.gaussian.Quadratics;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Derives from a density the strongest Gibbs update for each parameter. */
public final class Conditionals {
    /** A joint draw of discrete values is worth this many evaluations of their terms, or this much work. */
    private static final double JOINT_DRAW = 64;

    private static final double TRIFLE = 1e4;

    private final Joint joint;
    private final Quadratics quadratics;

    public Conditionals(Joint joint) {
        this.joint = joint;
        this.quadratics = new Quadratics(joint);
    }

    /** Moves that together update a block, with Gaussian parameters together unless {@code oneAtATime}. */
    public List<Move> of(Block block, boolean oneAtATime) {
        List<Move> others = new ArrayList<>();
        List<Parameter> quadratic = new ArrayList<>();
        for (Parameter parameter : block.where(one -> !one.isDiscrete()).parameters()) {
            Optional<Conjugate> conjugate = Conjugate.of(parameter, joint);
            if (conjugate.isPresent()) {
                others.add(exact(conjugate.get()));
            } else if (quadratics.isQuadratic(parameter)) {
                quadratic.add(parameter);
            } else {
                others.add(slice(parameter));
            }
        }
        others.addAll(discrete(block.where(Parameter::isDiscrete)));
        // Locations go first: from a dispersed start, they reach the data at once, and the scales then follow.
        List<Block> locations =
                oneAtATime ? quadratic.stream().map(Block::of).toList() : quadratics.blocks(new Block(quadratic));
        return Stream.concat(locations.stream().flatMap(one -> gaussian(one, oneAtATime).stream()), others.stream())
                .toList();
    }

    public Move exact(Conjugate conjugate) {
        return new ExactMove(
                conjugate,
                joint,
                () -> List.of(slice(conjugate.block().parameters().get(0))));
    }

    public Move exact(GaussianBlock gaussian) {
        Block block = gaussian.block();
        return new ExactMove(
                gaussian, joint, () -> hasBounds(block) ? apart(block) : List.of(new CoordinateMove(gaussian)));
    }

    public Move exact(Elimination elimination) {
        return new ExactMove(elimination, joint, () -> elimination.block().parameters().stream()
                .map(this::discrete)
                .toList());
    }

    /**
     * Values that depend on each other are drawn together if that is cheap, and else moved in pairs as well as singly.
     */
    private List<Move> discrete(Block block) {
        Optional<Move> pairs = block.isEmpty() ? Optional.empty() : PairMove.of(block, joint);
        Block finite = block.where(Elimination::suits);
        Optional<Elimination> together = pairs.flatMap(tied ->
                Elimination.of(finite, joint, TRIFLE + JOINT_DRAW * Program.cost(Term.nodes(joint.touching(finite)))));
        List<Move> moves = new ArrayList<>();
        together.map(this::exact).ifPresent(moves::add);
        Block rest = together.isPresent() ? block.without(finite) : block;
        rest.parameters().forEach(parameter -> moves.add(discrete(parameter)));
        pairs.filter(tied -> !rest.isEmpty()).ifPresent(moves::add);
        return moves;
    }

    private Move discrete(Parameter parameter) {
        List<Term> blanket = joint.touching(parameter.node());
        Alternatives alternatives = Alternatives.needsTiles(parameter) ? null : Alternatives.of(parameter, blanket);
        if (alternatives != null) {
            return new Choice(parameter, alternatives);
        }
        Move enumeration = Enumeration.of(parameter, blanket);
        return enumeration != null
                ? enumeration
                : new SliceMove(parameter, joint, "it is discrete, with too many values to enumerate");
    }

    private Move slice(Parameter parameter) {
        return new SliceMove(parameter, joint, "its conditional has no standard form");
    }

    private boolean hasBounds(Block block) {
        return block.parameters().stream().anyMatch(quadratics::hasBounds);
    }

    private List<Move> gaussian(Block block, boolean oneAtATime) {
        GaussianBlock gaussian = GaussianBlock.of(block, joint, Double.POSITIVE_INFINITY);
        if (gaussian == null || (oneAtATime && (hasBounds(block) || !gaussian.isWhole()) && block.size() > 1)) {
            return apart(block);
        }
        return List.of(oneAtATime && !hasBounds(block) ? new CoordinateMove(gaussian) : exact(gaussian));
    }

    /** Moves for a Gaussian block that cannot be drawn whole. */
    private List<Move> apart(Block block) {
        if (block.parameters().size() == 1) {
            return List.of(slice(block.parameters().get(0)));
        }
        return block.parameters().stream()
                .flatMap(parameter -> gaussian(Block.of(parameter), false).stream())
                .toList();
    }
}
