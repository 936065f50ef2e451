package io.credence.internal.language.regression;

import io.credence.internal.language.formula.Syntax;
import io.credence.internal.language.formula.Syntax.Brackets;
import io.credence.internal.language.formula.Syntax.Call;
import io.credence.internal.language.formula.Syntax.Chain;
import io.credence.internal.language.formula.Syntax.Literal;
import io.credence.internal.language.process.Kernel;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a kernel as a formula writes it, such as {@code matern32 + se * periodic(12)}. */
final class Kernels {
    static final List<List<Kernel.Factor>> DEFAULT = single(Kernel.Form.SE, Double.POSITIVE_INFINITY);

    private static final int MOST_PRODUCTS = 16;

    private Kernels() {}

    /** Multiplied out, as a sum of products. */
    static List<List<Kernel.Factor>> products(Syntax kernel) {
        if (kernel instanceof Brackets brackets) {
            return products(brackets.inside());
        }
        if (kernel instanceof Chain chain && Set.of("+", "*").containsAll(chain.operators())) {
            List<List<Kernel.Factor>> all = products(chain.parts().get(0));
            for (int i = 1; i < chain.parts().size(); i++) {
                List<List<Kernel.Factor>> next = products(chain.parts().get(i));
                all = chain.operators().get(0).equals("+") ? joined(all, next) : multiplied(all, next);
                if (all.size() > MOST_PRODUCTS) {
                    throw kernel.refusal("This kernel is a sum of over " + MOST_PRODUCTS + " products. Use fewer.");
                }
            }
            return all;
        }
        if (kernel instanceof Call call
                && call.function().equals("periodic")
                && call.onlyArgument() instanceof Literal period
                && period.value() > 0
                && Double.isFinite(period.value())) {
            return single(Kernel.Form.PERIODIC, period.value());
        }
        return Stream.of(Kernel.Form.values())
                .filter(form -> form != Kernel.Form.PERIODIC && form.toString().equals(kernel.text()))
                .findFirst()
                .map(form -> single(form, Double.POSITIVE_INFINITY))
                .orElseThrow(() -> kernel.refusal(kernel.text() + " is no kernel. Write se, matern12, matern32,"
                        + " matern52, periodic(7) with any positive period, or sums and products."));
    }

    private static List<List<Kernel.Factor>> single(Kernel.Form form, double period) {
        return List.of(List.of(new Kernel.Factor(form, period)));
    }

    private static List<List<Kernel.Factor>> multiplied(
            List<List<Kernel.Factor>> left, List<List<Kernel.Factor>> right) {
        return left.stream()
                .flatMap(one -> right.stream().map(other -> joined(one, other)))
                .toList();
    }

    private static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
