package io.credence.internal.mcmc.approximation;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.mcmc.move.Update;
import io.credence.internal.mcmc.move.Updates;
import io.credence.internal.mcmc.move.WhiteField;
import io.credence.internal.mcmc.move.WhitenedMove;
import io.credence.internal.mcmc.start.ModeSearch;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.gaussian.Fields;
import io.credence.internal.problem.gaussian.Whitening;
import io.credence.internal.sampler.Tuning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The exact engine's whitened chain, for a model that is concave given its scales. */
final class FieldWalk implements Walk {
    private final Block field;
    private final Block shaping;
    /** The whitened move comes last, so that its view is of the point as a sweep leaves it. */
    private final List<Update> updates = new ArrayList<>();

    private final List<Tuning> tunings;
    private final WhitenedMove.Held chain;
    private final WhiteField.View view;
    private final double[] zeros;
    private final double[] gradient;
    private final double[] position;

    private FieldWalk(Problem problem, Whitening whitening, Block shaping, Point point) {
        this.field = whitening.block();
        this.shaping = shaping;
        List<Updates> bound = WhitenedMove.of(problem, whitening, shaping).stream()
                .map(move -> move.bind(List.of(point)))
                .toList();
        bound.forEach(move -> updates.add(0, move.each().get(0)));
        this.tunings = shaping.isEmpty() ? List.of() : Updates.tunings(bound);
        this.chain = (WhitenedMove.Held) bound.get(0).each().get(0);
        if (!shaping.isEmpty()) {
            // A draw that is refused would leave a sweep's measurements to be paid for twice.
            chain.alwaysStep();
        }
        this.view = chain.view();
        this.zeros = new double[field.size()];
        this.gradient = new double[field.size()];
        this.position = view.shape().clone();
    }

    static Optional<Walk> of(Problem problem, Point point) {
        Block field = Fields.largest(problem.joint(), problem.unknowns());
        Block shaping = problem.unknowns().without(field);
        if (field.isEmpty() || shaping.dimension() > MOST_SHAPING || !ModeSearch.isConcaveGivenScales(problem)) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                        Whitening.of(field, shaping, problem.joint().touching(field), Double.POSITIVE_INFINITY))
                .map(whitening -> new FieldWalk(problem, whitening, shaping, point));
    }

    @Override
    public String method() {
        return "a Gaussian of " + field.size() + " values" + (shaping.isEmpty() ? "" : " given " + shaping);
    }

    @Override
    public Block shaping() {
        return shaping;
    }

    @Override
    public Block field() {
        return field;
    }

    @Override
    public List<Tuning> tunings() {
        return tunings;
    }

    @Override
    public void advance() {
        view.reshape(position);
        updates.forEach(Update::advance);
        System.arraycopy(view.shape(), 0, position, 0, position.length);
    }

    @Override
    public void settle() {
        updates.forEach(Update::freeze);
    }

    @Override
    public double[] position() {
        return position.clone();
    }

    @Override
    public int dimension() {
        return position.length;
    }

    @Override
    public double logDensity(double[] at) {
        view.reshape(at);
        return view.logDensity(chain.noise());
    }

    @Override
    public double measure(double[] values, double[] mean, double[] step) {
        view.reshape(position);
        double logDensity = view.logDensity(chain.noise(), gradient);
        Blocks.add(gradient, chain.noise(), gradient);
        view.colouring().colour(chain.noise(), values);
        view.colouring().colour(zeros, mean);
        view.colouring().colour(gradient, step);
        Blocks.subtract(step, mean, step);
        return logDensity;
    }

    @Override
    public double height(double[] at) {
        return view.heightAtMean(at);
    }

    @Override
    public boolean colour(double[] at, double[] noise, double[] values) {
        view.reshape(at);
        view.colouring().colour(noise, values);
        return view.isSolved();
    }
}
