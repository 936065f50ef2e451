package io.credence.internal.problem.fold;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Sum;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A part of the log density: a number times the sum of an array. Rows stay apart so that each can be credited to the
 * element of a parameter that it reads.
 *
 * @param masked whether a zero in one factor must win over an infinity in the other
 */
public record Term(Node scale, Node rows, boolean masked) {
    /** The term that is 0 where the condition holds everywhere, and −∞ otherwise. */
    public static Term guard(Node condition) {
        return new Term(Node.ONE, Binary.GUARD.of(condition, Node.ZERO), false);
    }

    public boolean isGuard() {
        return rows.op() == Binary.GUARD && rows.input(1).is(0);
    }

    /** A guard stays as it is. */
    public Term times(Node weight) {
        return isGuard() ? this : new Term(scale.times(weight), rows, masked);
    }

    public Node value() {
        return masked ? scale.weigh(rows.sum()) : scale.times(rows.sum());
    }

    public static Node total(Collection<Term> terms) {
        return Sum.all(terms.stream().map(Term::value).toList());
    }

    /** The scale and the rows of each term in turn. */
    public static List<Node> nodes(Collection<Term> terms) {
        return terms.stream().flatMap(term -> Stream.of(term.scale, term.rows)).toList();
    }

    /** The same terms after a rewrite of all their nodes together. */
    public static List<Term> rewritten(List<Term> terms, UnaryOperator<List<Node>> rewrite) {
        List<Node> nodes = rewrite.apply(nodes(terms));
        return IntStream.range(0, terms.size())
                .mapToObj(i -> new Term(nodes.get(2 * i), nodes.get(2 * i + 1), terms.get(i).masked))
                .toList();
    }
}
