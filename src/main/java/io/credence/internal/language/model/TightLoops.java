package io.credence.internal.language.model;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Functions;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.language.family.Concentrating;
import io.credence.internal.language.family.HugeCounts;
import io.credence.internal.language.model.Declaration.Likelihood;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** One number cannot show a family that its data are tight. The turns of a loop together can. */
public final class TightLoops {
    private TightLoops() {}

    /** The same statements, with precise densities where those of one distribution have tight data. */
    public static List<Declaration> refined(List<Declaration> statements) {
        Map<Declaration, Declaration> refined = new IdentityHashMap<>();
        for (List<Likelihood> loop : loops(statements)) {
            if (loop.size() > 1 && isTight(loop)) {
                loop.forEach(turn -> refined.put(turn, precise(turn)));
            }
        }
        return refined.isEmpty()
                ? statements
                : statements.stream()
                        .map(statement -> refined.getOrDefault(statement, statement))
                        .toList();
    }

    private static Iterable<List<Likelihood>> loops(List<Declaration> statements) {
        List<Likelihood> turns = new ArrayList<>();
        List<Node> arguments = new ArrayList<>();
        for (Declaration statement : statements) {
            if (statement instanceof Likelihood turn
                    && turn.law().family() instanceof Concentrating family
                    && nodeOf(turn.value()).isScalar()) {
                turns.add(turn);
                family.arguments().forEach(argument -> arguments.add(nodeOf(argument.value())));
            }
        }
        Iterator<Node> shared = Graphs.share(arguments).iterator();
        Map<List<Object>, List<Likelihood>> loops = new HashMap<>();
        for (Likelihood turn : turns) {
            List<Object> distribution = new ArrayList<>(List.of(familyOf(turn).name()));
            familyOf(turn).arguments().forEach(argument -> distribution.add(shared.next()));
            loops.computeIfAbsent(distribution, key -> new ArrayList<>()).add(turn);
        }
        return loops.values();
    }

    private static boolean isTight(List<Likelihood> loop) {
        double[] data =
                loop.stream().mapToDouble(turn -> nodeOf(turn.value()).value()).toArray();
        Node size = nodeOf(familyOf(loop.get(0)).size(Functions.vec(data)));
        return size.isConstant() && HugeCounts.hurts(size.value() * data.length);
    }

    private static Likelihood precise(Likelihood turn) {
        Node formula = nodeOf(familyOf(turn).preciseLogDensity(turn.value()));
        return new Likelihood(
                turn.name(),
                turn.value(),
                turn.law(),
                turn.law().whereValid(formula),
                false,
                turn.sourceRow(),
                turn.allRows());
    }

    private static Concentrating familyOf(Likelihood turn) {
        return (Concentrating) turn.law().family();
    }
}
