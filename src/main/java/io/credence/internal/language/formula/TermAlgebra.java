package io.credence.internal.language.formula;

import io.credence.internal.language.formula.Syntax.Brackets;
import io.credence.internal.language.formula.Syntax.Call;
import io.credence.internal.language.formula.Syntax.Chain;
import io.credence.internal.language.formula.Syntax.Literal;
import io.credence.internal.language.formula.Syntax.Signed;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Wilkinson and Rogers' operators, as R applies them. A term is a set of variables, numbered as they first appear. */
final class TermAlgebra {
    /** Each * can double the terms, so a short formula could otherwise fill the heap. */
    private static final int MOST_TERMS = 10_000;

    private final List<Syntax> variables = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();
    private boolean intercept = true;

    TermList expand(Syntax side) {
        List<List<Syntax>> products = new ArrayList<>();
        List<Syntax> others = new ArrayList<>();
        for (BitSet term : terms(side, true)) {
            List<Syntax> factors = term.stream().mapToObj(variables::get).toList();
            List<Syntax> alone =
                    factors.stream().filter(TermAlgebra::standsAlone).toList();
            if (alone.isEmpty()) {
                products.add(factors);
            } else if (factors.size() == 1) {
                others.addAll(alone);
            } else {
                throw alone.get(0).refusal(alone.get(0).text() + " cannot be part of an interaction. Add it with +.");
            }
        }
        products.sort(Comparator.comparingInt(List::size));
        return new TermList(side.place(), intercept, List.copyOf(products), List.copyOf(others));
    }

    private static boolean standsAlone(Syntax variable) {
        return variable instanceof Chain || (variable instanceof Call call && !Covariate.isFunction(call.function()));
    }

    /** @param added false inside what is being taken away, where 0 and 1 mean the opposite */
    private Set<BitSet> terms(Syntax syntax, boolean added) {
        if (syntax instanceof Literal number) {
            if (number.value() != 0 && number.value() != 1) {
                throw number.refusal("The only numbers that are terms are 0 and 1. Put arithmetic inside I(...).");
            }
            intercept = added == (number.value() == 1);
            return new LinkedHashSet<>();
        }
        if (syntax instanceof Signed signed) {
            Set<BitSet> terms = terms(signed.operand(), added != signed.negative());
            return signed.negative() ? new LinkedHashSet<>() : terms;
        }
        if (syntax instanceof Brackets brackets) {
            return brackets.inside() instanceof Chain bar && (bar.is("|") || bar.is("||"))
                    ? variable(bar)
                    : terms(brackets.inside(), added);
        }
        return syntax instanceof Chain chain ? chain(chain, added) : variable(syntax);
    }

    private Set<BitSet> variable(Syntax syntax) {
        if (syntax.text().equals(".")) {
            throw syntax.refusal("A dot does not stand for the other columns here. Name them, as String.join can.");
        }
        BitSet term = new BitSet();
        term.set(numbers.computeIfAbsent(syntax.text(), text -> {
            variables.add(syntax);
            return variables.size() - 1;
        }));
        return new LinkedHashSet<>(List.of(term));
    }

    private Set<BitSet> chain(Chain chain, boolean added) {
        Set<BitSet> terms = terms(chain.parts().get(0), added);
        for (int i = 0; i < chain.operators().size(); i++) {
            Syntax right = chain.parts().get(i + 1);
            String operator = chain.operators().get(i);
            switch (operator) {
                case "+" -> terms.addAll(terms(right, added));
                case "-" -> terms.removeAll(terms(right, !added));
                case ":", "*", "/" -> terms = crossed(terms, operator, terms(right, added), right);
                case "^" -> terms = power(terms, right);
                case "|", "||" -> throw right.refusal("Groups go in brackets, with one bar: (1 + x | group).");
                default -> throw right.refusal(operator + " does not join terms. Put a comparison inside I(...).");
            }
            requireFew(terms, right);
        }
        return terms;
    }

    private static Set<BitSet> crossed(Set<BitSet> left, String operator, Set<BitSet> right, Syntax at) {
        if (left.isEmpty() || right.isEmpty()) {
            throw at.refusal(operator + " needs a column on each side. Put arithmetic inside I(...).");
        }
        if (operator.equals(":")) {
            return products(left, right, at);
        }
        Set<BitSet> terms = new LinkedHashSet<>(left);
        if (operator.equals("*")) {
            terms.addAll(right);
            terms.addAll(products(left, right, at));
        } else {
            BitSet outer = new BitSet();
            left.forEach(outer::or);
            terms.addAll(products(Set.of(outer), right, at));
        }
        return terms;
    }

    private static Set<BitSet> power(Set<BitSet> base, Syntax exponent) {
        if (!(exponent instanceof Literal order && order.value() >= 1 && order.value() % 1 == 0)) {
            throw exponent.refusal(
                    "^ takes the highest order of interaction, a whole number. For a power, write I(x^2).");
        }
        Set<BitSet> terms = base;
        for (int k = 1; k < Math.min(order.value(), base.size()); k++) {
            terms = products(base, terms, exponent);
        }
        return terms;
    }

    private static Set<BitSet> products(Set<BitSet> left, Set<BitSet> right, Syntax at) {
        Set<BitSet> products = new LinkedHashSet<>();
        for (BitSet one : left) {
            for (BitSet other : right) {
                BitSet both = (BitSet) one.clone();
                both.or(other);
                products.add(both);
            }
            requireFew(products, at);
        }
        return products;
    }

    private static void requireFew(Set<BitSet> terms, Syntax at) {
        if (terms.size() > MOST_TERMS) {
            throw at.refusal(
                    "The formula has more than " + MOST_TERMS + " terms. Limit their order, as in (a + b + c)^2.");
        }
    }
}
