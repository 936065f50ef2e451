package io.credence.internal.problem;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.language.model.Ancestral;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.BlockDensity;
import io.credence.internal.problem.density.Coordinates;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.problem.fold.Term;
import io.credence.internal.problem.stacking.Loop;
import io.credence.internal.problem.stacking.Stacking;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A model as engines see it: arrays of unknowns and the terms of their log density. Loops are stacked, data are folded
 * out, and what could round to a bound is held as logs. A rewrite gives a smaller problem of the same model.
 */
public final class Problem {
    /** What all the problems of one model share. */
    private record Source(
            Model model, Statements statements, UnaryOperator<List<Node>> restatement, Lazy<List<Ridge>> ridges) {
        Source(Model model, Statements statements, UnaryOperator<List<Node>> restatement) {
            this(model, statements, restatement, Lazy.of(() -> Ridge.in(statements)));
        }
    }

    private final Source source;
    private final Block unknowns;
    private final Lazy<Joint> joint;
    private final @Nullable Problem origin;
    private final Lazy<Double> cost = Lazy.of(() -> Program.cost(termNodes(), unknowns()::contains));
    private final Lazy<Set<Node>> blocked = Lazy.of(() -> Gradient.blockedVariables(termNodes()));
    private final Lazy<List<SparseRegression>> sparse =
            Lazy.of(() -> origin() == this ? SparseRegression.in(unknowns(), unfolded()) : List.of());
    private final Map<List<Object>, BlockDensity> densities = new HashMap<>();

    private Problem(Source source, Block unknowns, Supplier<Joint> joint, @Nullable Problem origin) {
        this.source = source;
        this.unknowns = unknowns;
        this.joint = Lazy.of(joint);
        this.origin = origin;
    }

    public static Problem of(Model model) {
        return of(model, List.of(), List.of());
    }

    /**
     * @param apart parameters that are not to be stacked
     * @param asDeclared parameters that are not to be held as logs
     */
    public static Problem of(Model model, List<Node> apart, Collection<Node> asDeclared) {
        Stacking stacking = new Stacking(model, apart);
        return rescaled(
                model, new Statements(stacking.parameters(), stacking.factors()), stacking::restate, asDeclared);
    }

    /** The problem in which every prior that can draw still can. A stack that reads itself, as a chain does, cannot. */
    public static Problem drawable(Model model, Collection<Node> asDeclared) {
        Problem stacked = of(model, List.of(), asDeclared);
        if (stacked.unknowns.canDraw()) {
            return stacked;
        }
        List<Node> all = Declarations.of(model).variables();
        Ancestral.requireRoom(all.size());
        return of(model, all, asDeclared);
    }

    /** The problem of the priors alone, for engines that simulate. They need no densities, but merge only with them. */
    public static Problem ofPriors(Model model, Collection<Node> asDeclared) {
        List<Prior> priors = Declarations.of(model).priors();
        if (priors.stream().allMatch(Joint::hasDensity)) {
            return drawable(Declarations.of(model).restated(List.copyOf(priors)), asDeclared);
        }
        Ancestral.requireRoom(priors.size());
        List<Parameter> declared = priors.stream()
                .map(prior -> Parameter.of(prior, Objects.requireNonNullElse(prior.logDensity(), Node.ZERO)))
                .toList();
        return rescaled(model, new Statements(declared, List.of()), nodes -> nodes, asDeclared);
    }

    private static Problem rescaled(
            Model model, Statements statements, UnaryOperator<List<Node>> restatement, Collection<Node> asDeclared) {
        Rescaling rescaling = new Rescaling(statements, Set.copyOf(asDeclared));
        Source source = new Source(model, rescaling.statements(), nodes -> rescaling.restate(restatement.apply(nodes)));
        return of(source, new Block(source.statements.parameters()));
    }

    /** The same model's problem, with vectors other than these held in the form that is easiest to sample. */
    public Problem reparameterised(Collection<Node> asDeclared, boolean centres) {
        Reparameterisation changes = new Reparameterisation(source.statements, Set.copyOf(asDeclared), centres);
        Source restated = new Source(source.model, changes.statements(), nodes -> changes.restate(restate(nodes)));
        return of(restated, new Block(restated.statements.parameters()));
    }

    private static Problem of(Source source, Block unknowns) {
        return new Problem(source, unknowns, () -> Joint.of(unknowns, source.statements.factors()), null);
    }

    public Model model() {
        return source.model;
    }

    public Block unknowns() {
        return unknowns;
    }

    /** Every parameter of the model, including any that rewrites have removed, each after those that it reads. */
    public Block allParameters() {
        return new Block(source.statements.parameters());
    }

    /** The model's log densities before they are folded. */
    public List<Node> unfolded() {
        return source.statements.logDensities();
    }

    /** The model's own expressions, in terms of these parameters. */
    public List<Node> restate(List<Node> expressions) {
        return source.restatement.apply(expressions);
    }

    /** The elements of a formula of each of the model's statements, end to end, in terms of these parameters. */
    public <S extends Declaration> Node joined(List<S> statements, Function<S, Node> formula) {
        UnaryOperator<Node> restated = node -> restate(List.of(node)).get(0);
        return restated.apply(Loop.joined(
                statements,
                Stacking::argumentsOf,
                formula,
                node -> node.op() instanceof Variable ? restated.apply(node) : node));
    }

    public Joint joint() {
        return joint.get();
    }

    private List<Node> termNodes() {
        return Term.nodes(joint().touching(unknowns));
    }

    /** Roughly the arithmetic in one evaluation of the log density, but for what reads no unknown. */
    public double cost() {
        return cost.get();
    }

    /** The ridges among the unknowns. */
    public List<Ridge> ridges() {
        return source.ridges.get().stream()
                .filter(ridge -> ridge.block().without(unknowns).isEmpty())
                .toList();
    }

    public List<SparseRegression> sparseRegressions() {
        return sparse.get();
    }

    /** True if a sampler of this block has its density to itself: no other move changes that, or the block. */
    public boolean leavesAlone(Block block) {
        return joint().isIsolated(block)
                && ridges().isEmpty()
                && sparseRegressions().isEmpty();
    }

    public Block continuous() {
        return unknowns.where(parameter -> !parameter.isDiscrete());
    }

    /** The unknowns in which the log density has a gradient. */
    public Block smooth() {
        return continuous().where(parameter -> !blocked.get().contains(parameter.node()));
    }

    /** Refuses a problem with any others. */
    public void requireGradient(String user) {
        for (Parameter parameter : unknowns.without(smooth()).parameters()) {
            throw new IllegalArgumentException(user + " needs a gradient, but " + parameter.name()
                    + (parameter.isDiscrete() ? " is discrete" : " is read by plain Java code, a comparison or floor")
                    + ". Use Mcmc.auto(), which gives it another step.");
        }
    }

    /** A point with an array for every parameter of the model. */
    public Point point(Rng rng) {
        return new Point(
                source.statements.parameters().stream().map(Parameter::node).toList(), rng);
    }

    /** The density of all the unknowns. It is non-centred, or the neck of a funnel would look best of all. */
    public BlockDensity density() {
        return density(unknowns, true);
    }

    /** A block's conditional density over unconstrained coordinates, which all who ask for it share. */
    public synchronized BlockDensity density(Block block, boolean recentred) {
        boolean differs = recentred && block.isHierarchy();
        return densities.computeIfAbsent(
                List.of(block.variables(), differs),
                key -> BlockDensity.of(
                        joint(), differs ? Coordinates.recentred(block) : Coordinates.unconstrained(block)));
    }

    /** The parameters on which no data depend, and which can always be drawn from their priors. */
    public Block unobserved() {
        return source.statements.unobserved();
    }

    /** The model's problem without some of those. */
    public Problem withoutUnobserved(Block unobserved) {
        return unobserved.isEmpty() ? this : of(source, allParameters().without(unobserved));
    }

    /** The problem of some of the unknowns, given the values of the rest. */
    public Problem restrictedTo(Block part) {
        return part.parameters().size() == unknowns.parameters().size()
                ? this
                : new Problem(source, part, this::joint, origin);
    }

    /** Problems that share no term. */
    public List<Problem> components() {
        return unknowns.isEmpty()
                ? List.of()
                : joint().connected(unknowns).stream().map(this::restrictedTo).toList();
    }

    /** What is left when a block is summed or integrated out. {@code marginal} replaces the terms that read it. */
    public Problem without(Block removed, Supplier<List<Term>> marginal) {
        // A prior that reads what was removed can no longer be drawn from, or recentred.
        Block left = new Block(unknowns.without(removed).parameters().stream()
                .map(one -> one.parents().stream().anyMatch(removed::contains)
                        ? one.drawingOnlyFrom(variable -> false)
                        : one)
                .toList());
        return new Problem(source, left, () -> joint().replacing(removed, marginal.get()), origin());
    }

    /** The problem before anything was summed or integrated out. */
    public Problem origin() {
        return origin == null ? this : origin;
    }
}
