package io.credence.internal.problem.discrete;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Dependence;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.problem.density.Reads;
import io.credence.internal.problem.fold.Term;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A discrete element that is the only one to be combined with some continuous ones, as an indicator is with its
 * coefficient. Each of its values holds those in a place of its own, so it can change only together with them.
 *
 * @param element its number among a problem's unknowns, as are the {@code partners}
 */
public record Switch(Parameter parameter, int element, int[] partners) {
    private static final int MOST_VALUES = 4;
    private static final int MOST_PARTNERS = 8;

    /** Marks an element that is combined with several discrete ones, as a mixture's mean is with its labels. */
    private static final int SHARED = -2;

    /** Each takes an evaluation of the whole density to move. More than this are labels of rows, and not switches. */
    private static final int MOST_SWITCHES = 64;

    public static List<Switch> in(Problem problem) {
        Block unknowns = problem.unknowns();
        Block discrete = unknowns.where(Parameter::isDiscrete);
        if (discrete.isEmpty() || discrete.size() == unknowns.size()) {
            return List.of();
        }
        Parameter[] holders = unknowns.parameters().stream()
                .flatMap(one -> Collections.nCopies(one.node().size(), one).stream())
                .toArray(Parameter[]::new);
        int[] owners = new int[holders.length];
        Arrays.fill(owners, -1);
        Dependence dependence = new Dependence(unknowns.variables());
        for (Term meeting : meetings(problem, discrete)) {
            Reads reads = dependence.of(meeting);
            int rows = reads.strands().isEmpty() ? 1 : meeting.rows().size();
            for (int row = 0; row < rows; row++) {
                int[] read = reads.ofRow(row);
                int[] labels =
                        Arrays.stream(read).filter(i -> holders[i].isDiscrete()).toArray();
                int owner = labels.length == 1 ? labels[0] : SHARED;
                Arrays.stream(read)
                        .filter(i ->
                                labels.length > 0 && holders[i].support() instanceof Bounds && !holders[i].isDiscrete())
                        .forEach(i -> owners[i] = owners[i] == -1 || owners[i] == owner ? owner : SHARED);
            }
        }
        Map<Integer, List<Integer>> partners = IntStream.range(0, owners.length)
                .filter(i -> owners[i] >= 0)
                .boxed()
                .collect(Collectors.groupingBy(i -> owners[i], TreeMap::new, Collectors.toList()));
        return partners.entrySet().stream()
                .map(one -> new Switch(
                        holders[one.getKey()],
                        one.getKey(),
                        one.getValue().stream().mapToInt(i -> i).toArray()))
                .filter(one -> partners.size() <= MOST_SWITCHES)
                .filter(one -> one.values() <= MOST_VALUES && one.partners.length <= MOST_PARTNERS)
                .toList();
    }

    /** The first nodes, and the terms, in which discrete and continuous values come together. */
    private static List<Term> meetings(Problem problem, Block discrete) {
        List<Term> terms = problem.joint().touching(discrete);
        List<Node> order = Graphs.order(Term.nodes(terms));
        Set<Node> ofDiscrete = Graphs.dependents(order, discrete::contains);
        Set<Node> ofContinuous = Graphs.dependents(order, problem.continuous()::contains);
        Predicate<Node> isMixed = node -> ofDiscrete.contains(node) && ofContinuous.contains(node);
        return Stream.concat(
                        order.stream()
                                .filter(node -> isMixed.test(node)
                                        && node.inputs().stream().noneMatch(isMixed))
                                .map(node -> new Term(Node.ONE, node, false)),
                        terms.stream().filter(term -> !isMixed.test(term.scale()) && !isMixed.test(term.rows())))
                .toList();
    }

    /** How many values it has. */
    public double values() {
        return parameter.node().range().count();
    }
}
