package io.credence.internal.result.draws.loo;

import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.Evaluation;
import io.credence.internal.result.draws.loo.Latents.Latent;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The integrals of some rows, which go from draw to draw together. They belong to one thread. */
final class Integrals {
    /** The arithmetic for one draw of all rows: some hundredths of a second. */
    private static final double WORK_OF_ALL = 2e7;

    /** However many rows there are, each may take enough for two continuous values. */
    private static final double WORK_OF_EACH = 5e4;

    /** Enough to see any mode that has a percent of the mass. */
    private static final int DRAWS_SURVEYED = 500;

    private final List<RowIntegral> rows;
    private final Givens givens;
    private final Evaluation.Cursor cursor;

    private Integrals(List<RowIntegral> rows, Givens givens, Draws draws) {
        this.rows = rows;
        this.givens = givens;
        this.cursor = givens.cursor(draws);
        int stride = Math.max(1, draws.size() / DRAWS_SURVEYED);
        for (int draw = 0; draw < draws.size(); draw += stride) {
            moveTo(draw);
            rows.forEach(RowIntegral::survey);
        }
        rows.forEach(RowIntegral::endSurvey);
    }

    /** Empty if they need a density that the model lacks, or a parameter that was not kept. */
    static Optional<Integrals> of(List<Integer> rows, Latents latents, Blankets blankets, Draws draws) {
        if (!blankets.isComplete()) {
            return Optional.empty();
        }
        Map<Integer, List<Latent>> own = latents.byRow();
        Givens givens = new Givens();
        Slicer slicer = new Slicer(
                givens, rows.stream().map(own::get).flatMap(List::stream).map(latent -> latent.prior()
                        .node()));
        double work = Math.max(WORK_OF_EACH, WORK_OF_ALL / own.size());
        List<RowIntegral> integrals = rows.stream()
                .map(row -> new RowIntegral(row, Objects.requireNonNull(own.get(row)), blankets, slicer, givens, work))
                .toList();
        return draws.determine(givens.sources())
                ? Optional.of(new Integrals(integrals, givens, draws))
                : Optional.empty();
    }

    RowIntegral get(int index) {
        return rows.get(index);
    }

    void moveTo(int draw) {
        givens.load(cursor.at(draw));
    }

    /** The same, but with another value for one stored element. */
    void moveTo(int draw, Trace changed, double value) {
        givens.load(cursor.at(draw, changed, value));
    }
}
