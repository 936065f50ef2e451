package io.credence.internal.plan;

import io.credence.internal.compile.Program;
import io.credence.internal.constraint.Bounds;
import io.credence.internal.density.Block;
import io.credence.internal.density.Centring;
import io.credence.internal.density.ElementDensity;
import io.credence.internal.density.Joint;
import io.credence.internal.density.fold.Term;
import io.credence.internal.gibbs.CollapsedMove;
import io.credence.internal.gibbs.Conditionals;
import io.credence.internal.gibbs.Move;
import io.credence.internal.gibbs.SliceMove;
import io.credence.internal.gibbs.WhitenedMove;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.model.Declaration.Prior;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives each group of parameters the strongest move that is exact for it, judging by the graph and by sizes alone. */
final class AutoPlanner {
    /** Steps without gradients hold their own up to about this many numbers. */
    private static final int FEW = 8;

    private static final int MOST_COLLAPSED_VALUES = 128;

    /** NUTS needs about this many gradients for what one evaluation of a collapsed density achieves. */
    private static final double COLLAPSE_ADVANTAGE = 50;

    private final Joint joint;
    private final Conditionals conditionals;
    private final List<Move> moves = new ArrayList<>();
    private final Set<Node> planned = new HashSet<>();

    private AutoPlanner(Joint joint) {
        this.joint = joint;
        this.conditionals = new Conditionals(joint);
    }

    static List<Move> strongest(Joint joint, List<Prior> priors) {
        AutoPlanner planner = new AutoPlanner(joint);
        List<Prior> discrete = priors.stream().filter(Prior::isDiscrete).toList();
        for (List<Prior> group : joint.connected(
                priors.stream().filter(prior -> !prior.isDiscrete()).toList())) {
            planner.planExactly(group, discrete);
        }
        planner.moves.addAll(byGradients(
                joint,
                priors.stream()
                        .filter(prior -> !planner.planned.contains(prior.node()))
                        .toList()));
        return planner.moves;
    }

    /** NUTS wherever there is a gradient, and Gibbs or gradient-free steps elsewhere. */
    static List<Move> byGradients(Joint joint, List<Prior> priors) {
        Set<Node> blocked = Gradient.blockedVariables(Term.nodes(joint.touching(priors)));
        Block smooth = new Block(priors.stream()
                .filter(prior -> !prior.isDiscrete() && !blocked.contains(prior.node()))
                .toList());
        Block opaque = new Block(priors.stream()
                .filter(prior -> !prior.isDiscrete() && blocked.contains(prior.node()))
                .toList());
        List<Move> moves = new ArrayList<>();
        if (smooth.size() > 0) {
            moves.add(new NutsMove(joint, smooth, "the density has a gradient, and no exact draw applies"));
        }
        String reason = "plain Java code or a jump hides the gradient";
        if (opaque.size() > FEW) {
            boolean independent = opaque.priors().size() == 1
                    && new ElementDensity(opaque.variables().get(0), joint.touching(opaque.priors()))
                                    .classes()
                                    .size()
                            <= FEW;
            moves.addAll(
                    independent
                            ? new Conditionals(joint).of(opaque.priors(), false)
                            : List.of(MetropolisMoves.adaptive(joint, opaque, reason)));
        } else if (opaque.size() > 0) {
            moves.add(new GradientFreeMove(joint, opaque, reason));
        }
        moves.addAll(new Conditionals(joint)
                .of(priors.stream().filter(Prior::isDiscrete).toList(), false));
        return moves;
    }

    /** Plans continuous parameters that share terms without NUTS, if their structure allows. */
    private void planExactly(List<Prior> group, List<Prior> discrete) {
        Set<Node> read = new HashSet<>(Graphs.variables(Term.nodes(joint.touching(group))));
        List<Prior> switches = discrete.stream()
                .filter(prior -> read.contains(prior.node()) && !planned.contains(prior.node()))
                .toList();
        if (collapses(group, switches) || whitens(group)) {
            return;
        }
        // Beside latent discrete values, every sweep changes the target, and cheap exact draws beat a tuned trajectory.
        if ((group.size() == 1
                        || !switches.isEmpty()
                        || conditionals.largestGaussian(group).priors().size() == group.size())
                && group.stream().allMatch(conditionals::hasExactDraw)) {
            List<Move> exact = conditionals.of(group, false);
            // A Gaussian too large and dense to draw whole gets slice steps, each of which reads all of it.
            if (!switches.isEmpty() || exact.stream().noneMatch(SliceMove.class::isInstance)) {
                exact.forEach(this::add);
            }
        }
    }

    private boolean collapses(List<Prior> group, List<Prior> switches) {
        Block gaussian = conditionals.largestGaussian(group);
        List<Prior> others = new ArrayList<>(
                group.stream().filter(prior -> !gaussian.contains(prior.node())).toList());
        if (gaussian.size() == 0 || !areFew(others)) {
            return false;
        }
        double values = switches.stream()
                .mapToDouble(prior -> prior.node().size()
                        * (prior.node().range().upper() - prior.node().range().lower() + 1))
                .sum();
        boolean simpleSwitches = switches.stream()
                .allMatch(prior -> prior.law().constraint() instanceof Bounds bounds
                        && !bounds.hasMovingBounds()
                        && bounds.lower().isScalar()
                        && bounds.upper().isScalar());
        if (values <= MOST_COLLAPSED_VALUES && simpleSwitches) {
            others.addAll(switches);
        } else if (group.stream().allMatch(conditionals::hasExactDraw)) {
            return false;
        }
        return !others.isEmpty()
                && add(CollapsedMove.of(joint, gaussian, others, COLLAPSE_ADVANTAGE * gradientCost(group)));
    }

    private boolean whitens(List<Prior> group) {
        Block field = Fields.largest(
                joint,
                group.stream().filter(prior -> !conditionals.hasBounds(prior)).toList());
        List<Prior> others =
                group.stream().filter(prior -> !field.contains(prior.node())).toList();
        return field.size() > FEW
                && !others.isEmpty()
                && areFew(others)
                && joint.isIsolated(new Block(group))
                && add(WhitenedMove.of(joint, field, others, COLLAPSE_ADVANTAGE * gradientCost(group)));
    }

    private double gradientCost(List<Prior> group) {
        return 3 * Program.cost(Term.nodes(joint.touching(group))) + 20.0 * new Block(group).size();
    }

    /** Whether steps without gradients suit these. A funnel among them needs NUTS, which recentres it. */
    private static boolean areFew(List<Prior> priors) {
        Block block = new Block(priors);
        int numbers = priors.stream()
                .mapToInt(prior ->
                        prior.law().constraint().freeShape(prior.node().shape()).size())
                .sum();
        return numbers <= FEW
                && priors.stream().noneMatch(prior -> prior.node().size() > 1 && Centring.of(prior, block) != null);
    }

    private boolean add(@Nullable Move move) {
        if (move != null) {
            moves.add(move);
            planned.addAll(move.block().variables());
        }
        return move != null;
    }
}
