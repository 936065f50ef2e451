package io.credence.internal.plan;

import io.credence.internal.compile.Ancestral;
import io.credence.internal.compile.Arrayed;
import io.credence.internal.compile.Point;
import io.credence.internal.compile.Program;
import io.credence.internal.density.Block;
import io.credence.internal.density.Joint;
import io.credence.internal.gibbs.Move;
import io.credence.internal.gibbs.Update;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.model.Declaration.Prior;
import io.credence.internal.model.Declarations;
import io.credence.model.Model;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ObjIntConsumer;

/** Draws from their priors the parameters on which no data depend. They then drop out of everyone else's density. */
final class ForwardMove implements Move {
    private final Block block;
    private final Program draws;
    private final double cost;

    ForwardMove(List<Prior> priors) {
        this.block = new Block(priors);
        List<Node> nodes = Ancestral.of(priors);
        this.draws = Program.of(nodes);
        this.cost = Program.cost(nodes) + 10.0 * block.size();
    }

    /** The parameters that can be drawn so, in the order declared. */
    static List<Prior> candidates(Model model) {
        Set<Node> needed = new HashSet<>(Graphs.variables(Declarations.of(model).all().stream()
                .filter(statement -> !(statement instanceof Prior))
                .map(statement -> Joint.logDensity(model, statement))
                .toList()));
        List<Prior> free = new ArrayList<>();
        for (int i = Declarations.of(model).priors().size() - 1; i >= 0; i--) {
            Prior prior = Declarations.of(model).priors().get(i);
            if (!needed.contains(prior.node()) && alwaysDraws(prior)) {
                free.add(prior);
            } else {
                needed.addAll(Graphs.variables(List.of(Joint.logDensity(model, prior))));
            }
        }
        Collections.reverse(free);
        return free;
    }

    /** A prior whose arguments can leave their domains rules such values of its parents out, so it must stay in. */
    private static boolean alwaysDraws(Prior prior) {
        return prior.law()
                .findDraw(prior.node().shape())
                .filter(draw -> Graphs.order(List.of(draw)).stream()
                        .noneMatch(node -> node.isScalar() && node.isConstant() && Double.isNaN(node.value())))
                .isPresent();
    }

    @Override
    public Block block() {
        return block;
    }

    @Override
    public String method() {
        return "draw from the prior";
    }

    @Override
    public String reason() {
        return "no data or factor depends on " + (block.priors().size() == 1 ? "it" : "them");
    }

    @Override
    public double cost() {
        return cost;
    }

    @Override
    public boolean relocate(List<Point> points, ObjIntConsumer<Point> placeStart) {
        return true;
    }

    @Override
    public Update bind(Point point) {
        Routine routine = draws.bind(point);
        Arrayed drawn = Arrayed.outputs(routine, 0, block.priors().size());
        Arrayed values = block.at(point);
        return () -> {
            routine.run();
            values.writeFrom(drawn);
        };
    }
}
