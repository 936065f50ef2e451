package io.credence.internal.mcmc.plan;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.mcmc.move.Move;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Parameter;
import io.credence.model.Model;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A user's own update.
 *
 * @param parameters those that it moves, which the planner leaves alone
 */
public record OwnMove(Function<Model, List<Node>> parameters, BiFunction<Problem, Block, Move> move) {
    Move in(Problem problem) {
        Map<Node, Parameter> byNode = new IdentityHashMap<>();
        problem.unknowns().parameters().forEach(parameter -> byNode.put(parameter.node(), parameter));
        return move.apply(problem, new Block(Graphs.imagesOf(parameters.apply(problem.model()), byNode)));
    }
}
