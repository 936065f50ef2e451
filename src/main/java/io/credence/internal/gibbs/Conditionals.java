package io.credence.internal.gibbs;

import io.credence.internal.constraint.Bounds;
import io.credence.internal.constraint.Constraint;
import io.credence.internal.density.Alternatives;
import io.credence.internal.density.Block;
import io.credence.internal.density.Degree;
import io.credence.internal.density.Joint;
import io.credence.internal.density.fold.Term;
import io.credence.internal.graph.Node;
import io.credence.internal.model.Declaration.Prior;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Derives from a model's density the strongest Gibbs update for each parameter. */
public final class Conditionals {
    private final Joint joint;

    public Conditionals(Joint joint) {
        this.joint = joint;
    }

    /** Moves that together update all these parameters, with Gaussian ones in blocks unless {@code oneAtATime}. */
    public List<Move> of(List<Prior> priors, boolean oneAtATime) {
        List<Move> moves = new ArrayList<>();
        List<Prior> quadratic = new ArrayList<>();
        for (Prior prior : priors) {
            Move move = prior.isDiscrete() ? discrete(prior) : conjugate(prior);
            if (move != null) {
                moves.add(move);
            } else if (isQuadratic(prior)) {
                quadratic.add(prior);
            } else {
                moves.add(slice(prior));
            }
        }
        // Locations go first: from a dispersed start, they reach the data at once, and the scales then follow.
        List<Move> locations = new ArrayList<>();
        for (Block block : oneAtATime
                ? quadratic.stream().map(prior -> new Block(List.of(prior))).toList()
                : gaussianBlocks(quadratic)) {
            locations.addAll(gaussian(block, oneAtATime));
        }
        locations.addAll(moves);
        return locations;
    }

    /** True if the parameter's conditional is a known distribution, apart perhaps from bounds. */
    public boolean hasExactDraw(Prior prior) {
        return isQuadratic(prior) || Conjugate.of(prior, smoothTerms(List.of(prior))) != null;
    }

    /** The largest block of these parameters that is Gaussian, with no bounds. It may be empty. */
    public Block largestGaussian(List<Prior> priors) {
        List<Prior> candidates = priors.stream()
                .filter(prior -> !hasBounds(prior) && isQuadratic(prior))
                .toList();
        return gaussianBlocks(candidates).stream()
                .max(Comparator.comparingInt(Block::size))
                .orElse(new Block(List.of()));
    }

    private Move discrete(Prior prior) {
        Alternatives alternatives =
                Alternatives.needsTiles(prior) ? null : Alternatives.of(prior, joint.touching(prior.node()));
        if (alternatives != null) {
            return new Choice(prior, alternatives, false);
        }
        Move enumeration = Enumeration.of(prior, joint.touching(prior.node()));
        return enumeration != null
                ? enumeration
                : new SliceMove(prior, joint, "it is discrete, with too many values to enumerate");
    }

    private Move slice(Prior prior) {
        return new SliceMove(prior, joint, "its conditional has no standard form");
    }

    private @Nullable Move conjugate(Prior prior) {
        Conjugate conjugate = Conjugate.of(prior, smoothTerms(List.of(prior)));
        return conjugate == null ? null : new ExactMove(conjugate, joint, () -> List.of(slice(prior)));
    }

    private List<Term> smoothTerms(List<Prior> priors) {
        return joint.touching(priors).stream().filter(term -> !term.isGuard()).toList();
    }

    private boolean isQuadratic(Prior prior) {
        Constraint support = prior.law().constraint();
        boolean fullDimension =
                support.freeShape(prior.node().shape()).equals(prior.node().shape());
        return fullDimension && degreeWith(prior, Set.of()) == 2;
    }

    /** The highest degree of the parameter's terms in it and these others together. */
    private int degreeWith(Prior prior, Set<Node> others) {
        return smoothTerms(List.of(prior)).stream()
                .mapToInt(term -> Degree.of(term, node -> node == prior.node() || others.contains(node)))
                .max()
                .orElse(0);
    }

    /** Greedily, and those without bounds first: in μ + τ·z it is z that belongs with μ, not τ. */
    private List<Block> gaussianBlocks(List<Prior> quadratic) {
        List<Prior> waiting = new ArrayList<>(quadratic);
        waiting.sort(Comparator.comparing(this::hasBounds));
        List<Block> blocks = new ArrayList<>();
        while (!waiting.isEmpty()) {
            Set<Node> members = new HashSet<>();
            for (Prior prior : waiting) {
                if (degreeWith(prior, members) == 2) {
                    members.add(prior.node());
                }
            }
            blocks.add(new Block(quadratic.stream()
                    .filter(prior -> members.contains(prior.node()))
                    .toList()));
            waiting.removeIf(prior -> members.contains(prior.node()));
        }
        return blocks;
    }

    /** True if the support or some guard restricts the parameter. */
    public boolean hasBounds(Prior prior) {
        boolean free = prior.law().constraint() instanceof Bounds bounds && !bounds.hasLower() && !bounds.hasUpper();
        return !free || joint.touching(prior.node()).stream().anyMatch(Term::isGuard);
    }

    private List<Move> gaussian(Block block, boolean oneAtATime) {
        GaussianBlock gaussian =
                GaussianBlock.of(block, smoothTerms(block.priors()), Node.ZERO, Double.POSITIVE_INFINITY);
        boolean bounded = block.priors().stream().anyMatch(this::hasBounds);
        if (gaussian == null || (oneAtATime && bounded && block.size() > 1)) {
            return apart(block);
        }
        if (oneAtATime && !bounded) {
            return List.of(gaussian.byCoordinate());
        }
        return List.of(new ExactMove(gaussian, joint, () -> bounded ? apart(block) : List.of(gaussian.byCoordinate())));
    }

    /** Moves for a Gaussian block that cannot be drawn whole. */
    private List<Move> apart(Block block) {
        if (block.priors().size() == 1) {
            return List.of(slice(block.priors().get(0)));
        }
        return block.priors().stream()
                .flatMap(prior -> gaussian(new Block(List.of(prior)), false).stream())
                .toList();
    }
}
