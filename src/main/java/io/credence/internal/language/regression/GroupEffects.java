package io.credence.internal.language.regression;

import static io.credence.distribution.Distributions.lkjCholesky;
import static io.credence.distribution.Distributions.multivariateNormalCholesky;
import static io.credence.distribution.Distributions.normal;
import static io.credence.expr.Functions.repeatColumns;
import static io.credence.expr.Functions.vec;

import io.credence.expr.Levels;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.language.formula.DesignMatrix;
import io.credence.internal.language.formula.DesignMatrix.Column;
import io.credence.internal.language.formula.Syntax;
import io.credence.internal.language.formula.Syntax.Call;
import io.credence.internal.language.formula.Syntax.Chain;
import io.credence.internal.language.formula.TermList;
import io.credence.internal.numeric.memory.Heap;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Coefficients that differ by group, and are normal about 0: {@code (1 + x | g)}.
 *
 * @param grouping the columns whose combinations are the groups
 */
record GroupEffects(TermList effects, List<Syntax> grouping, boolean correlated) implements PredictorTerm {
    /** A little against correlations of ±1, which few groups would otherwise suggest. */
    private static final double LKJ_SHAPE = 2;

    /** One for each grouping, of which {@code a/b} has two. */
    static List<PredictorTerm> of(Chain bar) {
        TermList effects = TermList.of(bar.parts().get(0)).onlyProducts();
        List<List<Syntax>> groupings =
                TermList.of(bar.parts().get(1)).onlyProducts().products();
        if (!effects.intercept() && effects.products().isEmpty()) {
            throw bar.refusal("Nothing is left to differ by group. Write (1 | group) for an intercept.");
        }
        if (groupings.isEmpty()) {
            throw bar.parts().get(1).refusal("Expected the name of a column of groups.");
        }
        return groupings.stream()
                .<PredictorTerm>map(grouping -> new GroupEffects(effects, grouping, bar.is("|")))
                .toList();
    }

    @Override
    public Vec declare(Site site) {
        List<String> names = grouping.stream()
                .map(one -> one instanceof Call call && call.function().equals("factor") ? call.onlyArgument() : one)
                .map(Syntax::column)
                .toList();
        Levels groups = grouping.get(0).place().blaming(() -> site.data()
                .levels(names.get(0), names.stream().skip(1).toArray(String[]::new)));
        String group = String.join(":", names);
        List<Column> columns = DesignMatrix.of(effects, site.data());
        return (correlated
                        ? List.of(site.inFittedOrder("r_" + group, columns))
                        : columns.stream().map(List::of).toList())
                .stream()
                        .map(block -> declare(site, group, groups, block))
                        .reduce(Vec::plus)
                        .orElseThrow();
    }

    private Vec declare(Site site, String group, Levels groups, List<Column> block) {
        List<String> labels = block.stream().map(Column::name).toList();
        String name = labels.get(0).equals(DesignMatrix.INTERCEPT) ? group : group + "_" + labels.get(0);
        effects.place()
                .blame(() -> Heap.require(
                        "The correlations of " + labels.size() + " effects",
                        (double) labels.size() * labels.size() * Heap.BYTES_PER_STATEMENT,
                        "Make them independent with ||, or write a category as groups of its own"));
        double[] sizes = site.learnt("the sizes", "r_" + name + labels, () -> {
            Orthogonalisation design = new Orthogonalisation(block);
            design.requireDistinct(0, "Leave one of them out.");
            return design.prior(0, site.extent()).sds();
        });
        Real[] sds = effects.place().blaming(() -> IntStream.range(0, block.size())
                .mapToObj(j -> site.prior("sd_" + group, labels.get(j), Site.scalePrior(sizes[j] / Extent.REACH)))
                .toArray(Real[]::new));
        if (block.size() == 1) {
            return times(
                    site,
                    site.m()
                            .prior(site.name("r_" + name), normal(0, sds[0]), groups)
                            .at(groups),
                    block.get(0));
        }
        Mat factor = repeatColumns(vec(sds), sds.length).times(correlations(site, name, group, labels));
        Mat byGroup = site.m()
                .prior(
                        site.name("r_" + name),
                        new NamedColumns(
                                Levels.inOrder(labels.toArray(String[]::new)),
                                multivariateNormalCholesky(new double[block.size()], factor)),
                        groups);
        return IntStream.range(0, block.size())
                .mapToObj(j -> times(site, byGroup.column(j).at(groups), block.get(j)))
                .reduce(Vec::plus)
                .orElseThrow();
    }

    /** Gives their Cholesky factor. */
    private static Mat correlations(Site site, String name, String group, List<String> labels) {
        Mat factor = site.m().prior(site.name("L_" + name), lkjCholesky(labels.size(), LKJ_SHAPE));
        List<Vec> rows = IntStream.range(0, labels.size()).mapToObj(factor::row).toList();
        for (int i = 1; i < labels.size(); i++) {
            for (int j = 0; j < i; j++) {
                site.m()
                        .track(
                                site.name("cor_" + group + "[" + labels.get(j) + "," + labels.get(i) + "]"),
                                j == 0 ? factor.at(i, 0) : rows.get(i).dot(rows.get(j)));
            }
        }
        return factor;
    }

    private static Vec times(Site site, Vec effect, Column column) {
        return column.name().equals(DesignMatrix.INTERCEPT)
                ? effect
                : effect.times(vec(site.named(column.name(), column.values())));
    }
}
